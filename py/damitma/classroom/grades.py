"""From the instructor's points to grades: in the LMS's own file, or in notlar.csv."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..export.csv import write_csv
from ..messages import InputError
from .gradebook import Column, Gradebook, Row
from .people import name_words

# A person as worker/classroom.py describes them, with their `points` and the `most` points by task,
# their `status` and a line of `feedback` in words, and whether their number `is_own`.
Graded = Mapping[str, Any]

GRADING, VERSION = "damitma-grading", 1
_MARK = dict.fromkeys(("student", "task", "alias", "lms", "answer"), str)
_MARK_TYPES = _MARK | {"points": int | float | None, "alone": bool, "at": int}


def total_of(person: Graded) -> float | None:
    for task, given in person["points"].items():
        if not 0 <= given <= person["most"][task]:
            raise InputError("class.bad_points", student=person["name"], most=person["most"][task])
    return round(sum(person["points"].values()), 2) if person["points"] else None


def write_grades(people: Sequence[Graded], tasks: Sequence[str], excel: bool = False) -> str:
    """Moodle takes an empty total for "no grade", so whoever has no points has no row.

    It gives a row without a number to the student above, so such rows come first, where they stop the import.
    """
    rows = [
        [each["typed"] * each["is_own"], each["name"], each["status"], *map(each["points"].get, tasks), total]
        for each in people
        if (total := total_of(each)) is not None
    ]
    rows.sort(key=lambda row: bool(row[0]))
    return write_csv(["ID number", "Name", "Status", *tasks, "Total"], rows, excel)


def _index(rows: Sequence[Row], keys_of: Callable[[Row], Sequence[str]]) -> dict[str, list[Row]]:
    index = defaultdict(list)
    for row in rows:
        for key in set(filter(None, keys_of(row))):
            index[key].append(row)
    return index


def match(book: Gradebook, people: Sequence[Graded]) -> dict[int, Row]:
    """Each person's row, by their place. What the LMS says counts before what a student has typed."""
    numbers = _index(book.rows, lambda row: [row.number])
    ids = _index(book.rows, lambda row: [each.partition("@")[0].upper() for each in row.ids])
    words = {row.at: name_words(row.name) for row in book.rows}

    def by_number(person: Graded) -> list[Row]:
        return ids.get(person["student"], []) if person["is_own"] else []

    def by_name(person: Graded, name: str, fits: Callable[[list[str], list[str]], bool]) -> list[Row]:
        own = name_words(name)
        rows = [row for row in book.rows if own and fits(own, words[row.at])]
        return rows if len(rows) == 1 else [row for row in rows if row in by_number(person)]

    def is_part(own: list[str], whole: list[str]) -> bool:
        return len(own) > 1 and set(own) <= set(whole)

    ways: list[Callable[[Graded], list[Row]]] = [
        lambda person: [row for number in person["numbers"] for row in numbers.get(number, [])],
        lambda person: by_name(person, person["lms"], list.__eq__),
        by_number,
        lambda person: [] if person["lms"] else by_name(person, person["name"], list.__eq__),
        lambda person: [] if person["lms"] else by_name(person, person["name"], is_part),
    ]
    found: dict[int, Row] = {}
    open_places = set(range(len(people)))
    for way in ways:
        claims = defaultdict(list)
        for place in sorted(open_places):
            if len(rows := way(people[place])) == 1:
                claims[rows[0].at].append((place, rows[0]))
                open_places.remove(place)  # if their row is taken, a weaker sign must not find them another
        taken = {row.at for row in found.values()}
        found |= dict(each[0] for at, each in claims.items() if len(each) == 1 and at not in taken)
    return found


def likely_column(book: Gradebook) -> Column | None:
    """The only one that could be this homework's. Moodle names an activity's `Assignment: NAME`."""
    named = [each for each in book.columns if re.search("damit|distil", " ".join(name_words(each.title)))]
    activities = [each for each in book.columns if ":" in each.title and book.kind == "moodle"]
    return next((each[0] for each in (book.columns, named, activities) if len(each) == 1), None)


def fill(book: Gradebook, column: Column, most: float, people: Sequence[Graded]) -> dict[str, Any]:
    """The file's `text`, and a line for each person: those who have no row first."""
    rows, grades, lines = match(book, people), {}, []
    for place, person in enumerate(people):
        row, total = rows.get(place), total_of(person)
        grade = None if total is None else round(total * most / sum(person["most"].values()), 2)
        before = book.grade_of(row, column) if row else ""
        if before in ("EX", "N/A"):  # Canvas: excused, or not assigned
            grade = None
        if row and grade is not None:
            grades[row.at] = grade, person["feedback"]
        lines.append({"place": place, "row": row and row.name, "before": before, "grade": grade})
    lines.sort(key=lambda line: line["row"] is not None)
    return {"text": book.filled(column, grades), "lines": lines, "filled": len(grades)}


def write_marks(marks: Sequence[Mapping[str, Any]]) -> str:
    return json.dumps({"format": GRADING, "version": VERSION, "marks": marks}, ensure_ascii=False, indent=1)


def read_marks(text: str) -> list[dict[str, Any]]:
    """A file of `write_marks`."""
    try:
        whole = json.loads(text, parse_constant=str)
        if whole["version"] > VERSION:
            raise InputError("class.refused.newer")
        marks = [{name: mark[name] for name in _MARK_TYPES} for mark in whole["marks"]]
        if all(isinstance(mark[name], kind) for mark in marks for name, kind in _MARK_TYPES.items()):
            return marks
    except InputError:
        raise
    except ValueError, TypeError, KeyError, RecursionError:
        pass
    raise InputError("class.refused.damaged")
