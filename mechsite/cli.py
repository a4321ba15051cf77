"""The `mechsite` command."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import MAX_IMPORT_BYTES
from rulesets.kit.statblocks import as_text
from rulesets.registry import DEFAULT, RULESETS

T = TypeVar("T")


def read(path: Path, reader: Callable[[bytes], T]) -> T:
    """A file that cannot be read gets one line, and exit status 1."""
    try:
        with path.open("rb") as file:
            return reader(file.read(MAX_IMPORT_BYTES + 1))
    except OSError as error:
        sys.exit(f"mechsite: {path}: {error.strerror}.")
    except Unreadable as problem:
        sys.exit(f"mechsite: {path}: {problem}")


def inspect(arguments: argparse.Namespace) -> None:
    imported = read(arguments.file, RULESETS[arguments.ruleset].workshop.read_import)
    lines = (f"{name}: {value}" for name, value in imported.headline.items())
    print(json.dumps(imported.headline, indent=2) if arguments.json else "\n".join(lines))
    for note in () if arguments.json else imported.notes:
        print(note)


def statblock(arguments: argparse.Namespace) -> None:
    workshop = RULESETS[arguments.ruleset].workshop
    design = read(arguments.file, workshop.read_design)
    print(
        json.dumps(workshop.statblock_json(design), indent=2) if arguments.json else as_text(workshop.statblock(design))
    )


def serve(arguments: argparse.Namespace) -> None:
    # Only serving needs Django and a data folder.
    from mechsite import server  # noqa: PLC0415

    server.serve(arguments.host, arguments.port)


def password(arguments: argparse.Namespace) -> None:
    from mechsite import server  # noqa: PLC0415

    server.reset_password(arguments.username)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="mechsite", description="Tabletop mech combat in the browser.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serving = commands.add_parser("serve", help="migrate the database and serve the site")
    serving.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    serving.add_argument("--port", type=port, default=8000, help="0 takes any free port (default: %(default)s)")
    serving.set_defaults(run=serve)

    for run, purpose, what in (
        (statblock, "print the stat block of a mech design", "one mech, as JSON"),
        (inspect, "print what an import would read from a file", "a Hephaistos or Foundry file"),
    ):
        reading = commands.add_parser(run.__name__, help=purpose)
        reading.add_argument("file", metavar="FILE", type=Path, help=what)
        reading.add_argument("--json", action="store_true", help="print the figures as JSON")
        reading.add_argument("--ruleset", choices=RULESETS, default=DEFAULT)
        reading.set_defaults(run=run)

    resetting = commands.add_parser("password", help="set a new password for an account")
    resetting.add_argument("username")
    resetting.set_defaults(run=password)

    arguments = parser.parse_args(argv)
    arguments.run(arguments)
