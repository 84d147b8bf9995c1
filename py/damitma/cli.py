"""The `damitma` command."""

import argparse
import io
import json
import shlex
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from . import api
from .data import BUILT_IN
from .experiment.report import as_text, notes, report
from .export.c_header import DEFAULT_NAME, c_header, checked_name
from .messages import InputError, Message
from .settings import SETTINGS
lazy from .classroom.tasks import copy_tasks
lazy from .export.scorm import launcher, self_contained
lazy from .site.build import assemble
lazy from .site.output import Output
lazy from .site.serve import server_for

DATA_SETS = ", ".join(["robot", *BUILT_IN])
# The options that answer a question about a file.
HINTS = {
    "label": "--label",
    "decimal": "--decimal , or .",
    "header": "--header or --no-header",
    "encoding": "--encoding",
    "known": "if so, --known; if not, --no-known leaves it out",
    "groups": "--groups COLUMN or --split-by rows",
    "split_by": "--groups COLUMN or --split-by rows",
    "teacher": "--teacher COLUMNS or --teacher none",
    "classes": "--classes",
}
CHOICES = (
    "label",
    "features",
    "decimal",
    "header",
    "sheet",
    "encoding",
    "split_by",
    "groups",
    "known",
    "classes",
    "teacher",
    "unseen",
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def positions(text: str) -> list[int]:
    return [int(each) for each in text.split(",")]


def names(text: str) -> list[str]:
    return [each.strip() for each in text.split(",")]


def teacher_columns(text: str) -> list[str]:
    return [] if text == "none" else names(text)


def choices_in(options: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in CHOICES if (value := getattr(options, name)) is not None}


def parser() -> Parser:
    top = Parser(prog="damitma", description="An interactive lesson on knowledge distillation.")
    top.set_defaults(action=lambda _: top.print_help())
    commands = top.add_subparsers(metavar="COMMAND")

    table = Parser(add_help=False)
    table.add_argument("--label", metavar="COLUMN", help="the label's name, or its position from 1")
    table.add_argument("--features", type=positions, metavar="1,2,5", help="the features' positions")
    table.add_argument("--decimal", metavar="MARK", help="the decimal mark: , or .")
    table.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether FILE has a header")
    table.add_argument("--sheet", metavar="NAME", help="the workbook's sheet")
    table.add_argument("--encoding", metavar="NAME", help="a text file's encoding, such as cp1250")
    table.add_argument("--split-by", metavar="HOW", help="hold out single rows, or stretches of a recording")
    table.add_argument("--groups", metavar="COLUMN", help="rows that share its value are held out together")
    table.add_argument(
        "--known",
        action=argparse.BooleanOptionalAction,
        help="whether a column that gives the label alone is known when the model is used",
    )
    table.add_argument(
        "--classes", type=names, metavar="A,A,B", help="each FILE's class; an empty one leaves its file out"
    )
    table.add_argument(
        "--teacher",
        type=teacher_columns,
        metavar="5,6,7",
        help="the columns with a teacher's probabilities, or none",
    )
    table.add_argument(
        "--unseen", action="store_const", const=True, help="that teacher was not trained on the labelled rows"
    )

    site = Parser(add_help=False, parents=[table])
    site.add_argument("--wheelhouse", type=Path, metavar="DIR", help="a folder with Pyodide's wheels")
    site.add_argument("--no-cdn", dest="cdn", action="store_false", help="never contact Pyodide's CDN")
    site.add_argument("--course", type=Path, metavar="FILE", help="your own course.toml: names and settings")
    site.add_argument("--data", type=Path, metavar="FILE", help="a table to open with; it is published too")

    command = commands.add_parser("serve", parents=[site], help="build the site and serve it")
    command.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
    command.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1; 0.0.0.0 serves the network")
    command.set_defaults(action=serve)

    command = commands.add_parser("build", parents=[site], help="write the static site")
    command.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
    command.set_defaults(action=build)

    command = commands.add_parser("scorm", parents=[site], help="write a SCORM 1.2 package for an LMS")
    command.add_argument("--out", type=Path, required=True, metavar="FILE.zip", help="the package to write")
    command.add_argument("--url", metavar="ADDRESS", help="write only a small launcher for this hosted page")
    command.add_argument("--page", metavar="PATH", help="the page to open, such as 'en/?T=8&parts=stage'")
    command.set_defaults(action=scorm)

    command = commands.add_parser("tasks", help="copy the homework's tasks, with rubrics and model answers")
    command.add_argument("--out", type=Path, required=True, metavar="FILE.toml", help="the file to write")
    command.set_defaults(action=tasks)

    command = commands.add_parser("train", parents=[table], help="run the experiment without a browser")
    command.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help=f"a table in one or more files or a folder, or one of {DATA_SETS}. Without it, the robot",
    )
    for name, setting in SETTINGS.items():
        meaning = Message(f"settings.name.{name}", {}).text()
        flag = f"-{name}" if len(name) == 1 else f"--{name}"
        if isinstance(setting.default, int | float):
            meaning += f": {setting.low} to {setting.high}; the robot's is {setting.default}"
        command.add_argument(flag, metavar="X", help=meaning[0].lower() + meaning[1:])
    command.add_argument("--split", type=int, default=0, metavar="SEED", help="seeds the split of FILE")
    command.add_argument(
        "--best", action="store_true", help="also find the smallest good student, and export it"
    )
    command.add_argument(
        "--max-bytes",
        type=int,
        metavar="N",
        help="as --best, but the best student that fits in N bytes as INT8",
    )
    command.add_argument("--history", type=Path, metavar="PATH", help="write the history as CSV")
    command.add_argument("--export-c", type=Path, metavar="PATH", help="write the student as a C header")
    command.add_argument(
        "--c-name", default=DEFAULT_NAME, metavar="NAME", help="starts the header's names, as in NAME_predict"
    )
    command.add_argument("--json", action="store_true", help="print one JSON object")
    command.set_defaults(action=train)
    return top


def site_of(options: argparse.Namespace) -> Output:
    return assemble(options.wheelhouse, options.cdn, options.course, options.data, choices_in(options))


def build(options: argparse.Namespace) -> None:
    output = site_of(options)
    output.write(options.out)
    print(f"{options.out}: {len(output.files)} files, {sum(map(len, output.files.values())) / 1e6:.0f} MB")


def scorm(options: argparse.Namespace) -> None:
    if options.out.suffix.lower() != ".zip":
        raise InputError("scorm.not_zip", path=str(options.out))
    if options.url is None:
        package = self_contained(site_of(options).files, options.page or "")
    elif options.course or options.data or options.page:
        raise InputError("scorm.hosted")
    else:
        package = launcher(options.url)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    options.out.write_bytes(package)
    print(f"{options.out}: {len(package) / 1000:,.0f} kB")


def tasks(options: argparse.Namespace) -> None:
    copy_tasks(options.out)
    print(options.out)


def serve(options: argparse.Namespace) -> None:
    # The port is taken first, so that a busy one is reported before the build and not after it.
    with TemporaryDirectory() as folder, server_for(Path(folder), options.host, options.port) as server:
        site_of(options).write(Path(folder))
        print(f"http://{options.host}:{server.server_port}/", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def train(options: argparse.Namespace) -> None:
    choices, paths = choices_in(options), [Path(file) for file in options.files]
    if choices and not paths:
        raise InputError("data.needs_file")
    checked_name(options.c_name)
    taken = [path.resolve() for path in paths]
    for target in filter(None, (options.history, options.export_c)):
        if target.resolve() in taken:
            raise InputError("data.would_overwrite", path=str(target))
        taken.append(target.resolve())
    for name in options.files:
        if name not in ("robot", *BUILT_IN) and not Path(name).exists():
            raise InputError("data.no_such_file", path=name, names=DATA_SETS)
    sources = [path if path.exists() else str(path) for path in paths]
    data = api.load("robot" if sources in ([], ["robot"]) else sources, split=abs(options.split), **choices)
    given = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}
    with warnings.catch_warnings(action="ignore"):  # here a run that diverged is an error
        run = api.run(data, **given)
    if run.diverged:
        raise InputError("data.diverged", rate=run.settings.rate)
    data = run.data
    wanted = options.best or options.max_bytes is not None
    best = api.best(data, max_bytes=options.max_bytes) if wanted else None

    if options.export_c:
        header = c_header(data, best.student if best else run.soft, options.c_name)
        options.export_c.write_text(header, encoding="utf-8")
    if options.history:
        options.history.write_text(run.history_csv(), encoding="utf-8", newline="")
    for note in notes(run, best):
        print(note.text(), file=sys.stderr)
    print(json.dumps(report(run, best)) if options.json else as_text(report(run, best)))


def _hint(error: Exception) -> str | None:
    """The options that would answer a question about a file."""
    choice = error.to_json().get("choice", "") if isinstance(error, InputError) else ""
    if choice == "classes" and (options := getattr(error, "options", None)):
        return " or ".join(f"--classes {shlex.quote(','.join(classes))}" for classes, _ in options)
    return HINTS.get(choice)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack Turkish letters
    options = parser().parse_args(arguments)
    try:
        options.action(options)
    except (InputError, OSError) as error:
        print(f"damitma: {error}" + (f" ({hint})" if (hint := _hint(error)) else ""), file=sys.stderr)
        return 1
    return 0
