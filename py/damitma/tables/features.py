"""Choose the feature columns and turn them into the network's inputs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Labels
from ..messages import InputError, Message
from .categories import Categories
from .choices import Choices
from .clocks import timing
from .column import Column
from .errors import Ambiguous, first_few, place_of
from .giveaways import copies_of, evidence, find_giveaways
from .limits import MAX_CLASSES, MAX_INPUTS, SOME_ROWS
from .numbers import is_number
from .teacher import Targets
from .words import fold, id_word, is_date

Reasons = dict[Column, str]  # Why each of these columns is no feature.
EVIDENCE = 4  # Values that a question quotes. More would bury it.
ANSWERS = (False, "unknown"), (True, "known")


class Features(NamedTuple):
    used: list[Column]
    unused: Reasons
    ids: list[Column]  # The best one to hold out by comes first.
    notes: list[Message]


def judge(columns: Sequence[Column], ids: Sequence[Column], rows: Labels, y: Labels) -> Reasons:
    """The columns that are no features unless the user says so. `y` has the class of each of `rows`."""
    found = {}
    for column in columns:
        if column.is_row_id or (column in ids and (column.is_whole or not column.is_numeric)):
            found[column] = "id"
        elif column.kind not in ("number", "category") or column.is_sparse:
            found[column] = "sparse" if column.kind in ("number", "category") else column.kind
        elif reason := "clock" if fold(column.name) == "timestamp" else timing(column, rows, y):
            found[column] = reason
    if len(found) == len(columns):  # With nothing else to learn from, a column that counts up may be meant.
        counters = (c for c in found if found[c] in ("id", "clock") and c.is_numeric and c.heading)
        found |= {column: "doubt" for column in counters if not id_word(column.name)}
    return found


def choose_features(columns: list[Column], ids: list[Column], targets: Targets, choices: Choices) -> Features:
    """The features among `columns`, why the others are none, and notes on both."""
    rows, y = targets.examples()
    judged = judge(columns, ids, rows, y)
    reasons = {column: reason for column, reason in judged.items() if reason != "doubt"}
    if choices.features is not None:
        reasons = {c: reasons.get(c, "unchosen") for c in columns if c.position not in choices.features}
    features = [column for column in columns if column not in reasons]
    for column in features:
        if not column.can_be_feature:
            raise InputError("tables.bad_feature", column=column.name, limit=MAX_CLASSES)
    excess = sum(map(width_of, features)) - MAX_INPUTS
    for column in sorted(features, key=width_of, reverse=True):
        if excess > 0:
            reasons[column], excess = "too_wide", excess - width_of(column)
    features = [column for column in columns if column not in reasons]

    notes = []
    echoes = [] if targets.answers is None else copies_of(targets.answers.argmax(axis=1), features)
    doubted = [column for column in features if column in judged or column in echoes]
    if found := find_giveaways(features, doubted, rows, y, next(iter(ids), None)):
        named = {"count": len(found), "columns": first_few([column.name for column in found])}
        if choices.known is None and choices.features is None:
            each = max(1, EVIDENCE // len(found))
            shown = [text for c in found[:EVIDENCE] for text in evidence(c, rows, y, targets.classes)[:each]]
            options = [(is_known, Message(f"tables.option.{key}", named)) for is_known, key in ANSWERS]
            raise Ambiguous("tables.ask.known", "known", options, evidence=shown, **named)
        if choices.known is False:
            reasons |= dict.fromkeys(found, "unknown")
        else:
            notes.append(Message("tables.note.confirmed", named))
    for reason in dict.fromkeys(reasons.values()):
        names = [column.name for column in reasons if reasons[column] == reason]
        notes.append(Message(f"tables.left_out.{reason}", {"count": len(names), "columns": first_few(names)}))
    return Features([column for column in features if column not in reasons], reasons, ids, notes)


def refuse_numbers_as_dates(column: Column) -> None:
    """Where the decimal mark is a comma, Excel takes 5.1 for the fifth of January, but not 5.25."""
    rows = np.flatnonzero(column.strays)[:SOME_ROWS].tolist()
    dates = [row for row in rows if is_date(column.cell(row)) and ":" not in column.cell(row)[: len("14:")]]
    if len(dates) > max(1, len(rows) / 2) and any(map(is_number, column.values[:MAX_INPUTS])):
        raise InputError("tables.numbers_as_dates", **place_of(column, dates[0]))


def encode(features: list[Column], rows: Labels) -> tuple[Array, tuple[str, ...], list[Message]]:
    """The inputs of these rows, their names, and notes on the cells that had no value."""
    x = np.empty((len(rows), sum(map(width_of, features))))
    inputs: list[str] = []
    notes: list[Message] = []
    filled: dict[str, int] = {}
    no_category: dict[str, int] = {}
    for column in features:
        block = x[:, len(inputs) : len(inputs) + width_of(column)]
        if column.is_numeric:
            block[:, 0] = column.numbers[rows]
            inputs.append(column.name)
            filled[column.name] = int(np.isnan(block).sum())
            if len(strays := rows[column.strays[rows]]):
                where = place_of(column, strays[0])
                notes.append(Message("tables.note.strays", where | {"count": len(strays)}))
        else:
            names, codes, _ = column.categories
            block[:] = codes[rows, None] == np.arange(len(names))
            inputs += [f"{column.name}={name}" for name in names]
            no_category[column.name] = int((codes[rows] < 0).sum())
            notes += spelling_notes(column.name, column.categories)
    if text := [column.name for column in features if not column.is_numeric]:
        notes.append(Message("tables.note.one_hot", {"columns": first_few(text)}))
    for key, counts in (("tables.note.filled", filled), ("tables.note.no_category", no_category)):
        if listed := [f"{name} ({count})" for name, count in counts.items() if count]:
            notes.append(Message(key, {"count": sum(counts.values()), "columns": first_few(listed)}))
    return x, tuple(inputs), notes


def spelling_notes(column: str, categories: Categories) -> list[Message]:
    pairs = [f"{other} → {name}" for name, others in categories.merged.items() for other in others]
    return [Message("tables.note.merged", {"column": column, "pairs": first_few(pairs)})] if pairs else []


def width_of(column: Column) -> int:
    return 1 if column.is_numeric else column.levels
