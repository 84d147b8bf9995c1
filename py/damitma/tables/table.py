"""A table ready to learn from, with an account of how it was read."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from ..arrays import Array, Labels
from ..messages import InputError, Message
from .choices import AUTOMATIC, Choices
from .column import Column, ColumnInfo
from .decimals import ask_if_in_doubt
from .errors import excerpt, lines_note
from .features import choose_features, encode, refuse_numbers_as_dates, spelling_notes, width_of
from .groups import Groups, by_column, find_groups, find_ids
from .label import find_column, rivals
from .limits import MAX_CELLS
from .sheet import Body, Sheet
from .takes import ask_if_two_things
from .teacher import find_targets
from .text import ENCODINGS
from .words import CLASS, TARGET, fold

PREVIEW_ROWS = 5  # Enough to see that the cells were read rightly.


@dataclass(frozen=True, eq=False)
class Table:
    x: Array  # (rows, inputs). NaN where a number is missing.
    y: Labels  # For each row, its index into `classes`; -1 if it has no label.
    answers: Array | None  # (rows, classes): the probabilities that a teacher gave.
    groups: Groups
    label: str | None  # None if there are only a teacher's answers.
    label_position: int | None
    teacher_columns: tuple[str, ...]
    unseen: bool  # As in `Choices`.
    features: tuple[str, ...]  # The file's columns that x is made from.
    inputs: tuple[str, ...]  # The columns of x: `mass`, `island=Dream`.
    classes: tuple[str, ...]
    counts: dict[str, int]  # Of the labelled rows.
    columns: tuple[ColumnInfo, ...]
    preview: tuple[tuple[str | float, ...], ...]  # The first rows as read, a cell for each of `columns`.
    notes: tuple[Message, ...]
    header: bool
    sheet: str | None
    sheets: tuple[str, ...]
    encoding: str | None

    def summary(self) -> dict[str, Any]:
        """Everything but the arrays, ready for JSON."""
        return {name: each for name, each in vars(self).items() if name not in ("x", "y", "answers")} | {
            "rows": sum(self.counts.values()),
            "unlabelled": int((self.y < 0).sum()),
            "groups": self.groups.column,
            "stretches": self.groups.in_time,
            "columns": [column._asdict() for column in self.columns],
            "notes": [note.to_json() for note in self.notes],
            "encodings": ENCODINGS if self.encoding else {},
        }


def to_table(sheet: Sheet, choices: Choices = AUTOMATIC) -> Table:
    return from_body(sheet.body(choices.header, choices.decimal), sheet, choices)


def from_body(body: Body, sheet: Sheet, choices: Choices) -> Table:
    columns = body.columns
    for position in choices.features or ():
        if not 1 <= position <= len(columns):
            raise InputError("tables.no_such_feature", position=position, count=len(columns))
    label, teacher, classes, codes, answers = targets = find_targets(body, choices)
    if label and label is body.named and choices.classes is None and body.files:
        ask_if_two_things([label.cell(int(at)) for at in np.unique_all(body.files.codes).indices])
    others = [c for c in columns if c is not label and c is not body.named and c not in teacher]
    for column in others:
        if choices.features is None or column.position in choices.features:
            refuse_numbers_as_dates(column)

    rows, y = targets.examples()
    chosen = None if choices.groups is None else find_column(columns, choices.groups)
    ids = ([chosen] if chosen else []) + find_ids(others, rows, y)
    features = choose_features(others, ids, targets, choices)
    used = features.used
    measured = np.any([np.zeros(len(codes), bool), *(column.present for column in used)], axis=0)
    if len(np.unique(y[measured[rows]])) < (1 if teacher else 2):
        raise InputError("tables.no_features", label=(label or teacher[0]).name)
    if chosen and not choices.split_by:
        groups = by_column(body.files if body.files and chosen is body.named else chosen)
    else:
        groups = find_groups(features, body.files, targets, choices.split_by)

    for column in used:
        ask_if_in_doubt(column, rows)
    rows = np.flatnonzero(measured)
    counts = np.bincount(codes[rows] + 1, minlength=len(classes) + 1)[1:]
    left = (counts > 0) | bool(teacher)  # A class may have lost all its rows.
    rows = _thinned(rows, codes, MAX_CELLS // sum(map(width_of, used)))
    x, inputs, cell_notes = encode(used, rows)
    notes = [*body.notes, *(_label_notes(body, label, codes, choices.label is None) if label else ())]
    notes += lines_note("tables.note.featureless", list(compress(columns[0].lines, ~measured)))
    roles = {label: "label"} | dict.fromkeys(used, "feature") | dict.fromkeys(teacher, "teacher")
    return Table(
        x=x,
        y=np.append(np.cumsum(left) - 1, -1)[codes[rows]].astype(np.intp),
        answers=None if answers is None else answers[rows],
        groups=groups if groups.of is None else groups._replace(of=groups.of[rows]),
        label=label.name if label else None,
        label_position=label.position if label else None,
        teacher_columns=tuple(column.name for column in teacher),
        unseen=choices.unseen,
        features=tuple(column.name for column in used),
        inputs=inputs,
        classes=tuple(compress(classes, left)),
        counts=dict(compress(zip(classes, counts.tolist(), strict=True), left)),
        columns=tuple(column.info(roles.get(column, "left_out")) for column in columns),
        preview=tuple(tuple(_as_read(c, row, roles.get(c)) for c in columns) for row in rows[:PREVIEW_ROWS]),
        notes=(*notes, *features.notes, *cell_notes),
        header=columns[0].heading is not None,
        sheet=sheet.name,
        sheets=sheet.names,
        encoding=sheet.encoding,
    )


def _thinned(rows: Labels, codes: Labels, most: int) -> Labels:
    """Every k-th row of each class. Even then far more are left than any model uses."""
    if len(rows) <= most:
        return rows
    every = -(-len(rows) // most)
    return np.sort(np.concatenate([rows[codes[rows] == code][::every] for code in np.unique(codes[rows])]))


def _as_read(column: Column, row: int, role: str | None) -> str | float:
    if role not in ("feature", "teacher") or not column.is_numeric:
        return excerpt(column.cell(row))
    return float(column.numbers[row]) if np.isfinite(column.numbers[row]) else ""


def _label_notes(body: Body, label: Column, codes: Labels, guessed: bool) -> list[Message]:
    notes = []
    # A column that is named like a label has no rivals but those that are named so too.
    named = [column for column in body.columns if fold(column.name) in TARGET | CLASS]
    if label is body.named:
        notes.append(Message("tables.note.by_file", {}))
    elif guessed and (others := rivals(named if label in named else body.columns, label)):
        notes.append(Message("tables.note.guessed", {"column": label.name, "others": others}))
    unlabelled = ((label.lines[row], label.cell(row)) for row in np.flatnonzero(codes < 0).tolist())
    quoted = [f"{line} (“{cell}”)" if cell else line for line, cell in unlabelled]
    return notes + lines_note("tables.note.unlabelled", quoted) + spelling_notes(label.name, label.classes)
