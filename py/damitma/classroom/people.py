"""Whose file is which: one student's versions, or different people who have used one number."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..messages import Message
from .inbox import Item, Sender


def name_words(name: str) -> list[str]:
    """A name's words in order of the alphabet, without case and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ı", "i"))
    return sorted(
        re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each)))
    )


@dataclass(eq=False)
class Person:
    items: list[Item]  # the one that counts comes first
    rivals: list[Person] = field(default_factory=list)  # who have used the same student number

    @property
    def counting(self) -> Item:
        return self.items[0]

    @property
    def student(self) -> str:
        return self.counting.work.get("student", "")

    @property
    def senders(self) -> list[Sender]:
        return [item.sender for item in self.items if item.sender]

    @property
    def aliases(self) -> list[str]:
        """What points are filed under: the LMS's names for this person, or else what they have typed."""
        typed = (
            f"{self.student} {' '.join(name_words(item.work['name']))}" if item.work else item.file
            for item in self.items
        )
        return list(dict.fromkeys(map(str, self.senders or typed)))

    def take(self, items: Sequence[Item]) -> None:
        """Of the files that can be read, the one saved last counts, and never an edited copy of it."""
        self.items += items
        self.items.sort(key=lambda item: (item.work.get("saved", ""), not item.is_edited), reverse=True)

    def may_be(self, other: Person) -> bool:
        """Of two with one student number. Each assignment in Moodle numbers its participants anew."""
        if self.senders and other.senders:
            return all(
                name_words(a.name) == name_words(b.name) and not (a.download and a.download == b.download)
                for a in self.senders
                for b in other.senders
            )
        ours, theirs = self._words(), other._words()
        return not (ours and theirs) or any(a.startswith(b) or b.startswith(a) for a in ours for b in theirs)

    def _words(self) -> list[str]:
        names = [item.work.get("name", "") for item in self.items] + [each.name for each in self.senders]
        return name_words(" ".join(name[:200] for name in names))


def find_people(items: Sequence[Item]) -> list[Person]:
    """Everyone who can get a grade. A file that another takes the place of gets that as its refusal."""
    by_sender: dict[object, Person] = defaultdict(lambda: Person([]))
    kept_runs: dict[str, Item] = {}
    for item in items:
        if item.work and not item.work["student"]:
            _replace(item, kept_runs.setdefault(repr(item.work), item))
        else:
            by_sender[str(item.sender) if item.sender else id(item)].take([item])

    by_number: dict[object, list[Person]] = defaultdict(list)
    for person in sorted(by_sender.values(), key=lambda each: not each.senders):
        group = by_number[person.student or person]
        if same := next((each for each in group if each.may_be(person)), None):
            same.take(person.items)
        else:
            group.append(person)

    for group in by_number.values():
        for person in group:
            person.rivals = [other for other in group if other is not person]
            for item in person.items:
                _replace(item, person.counting)
    return [person for group in by_number.values() for person in group]


def _replace(item: Item, counting: Item) -> None:
    if item.work and item is not counting:
        is_older = item.work["saved"] < counting.work["saved"]
        differs = "edited_copy" if item.is_edited and not counting.is_edited else "edited"
        why = "identical" if counting.work == item.work else "repeated" if is_older else differs
        item.refusal = Message(f"class.refused.{why}", {"file": counting.file})
