"""The `mechsite` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import MAX_FILE_BYTES
from rulesets.registry import DEFAULT, RULESETS


def statblock(arguments: argparse.Namespace) -> None:
    workshop = RULESETS[arguments.ruleset].workshop
    try:
        with arguments.file.open("rb") as file:
            design = workshop.read_design(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        sys.exit(f"mechsite: {arguments.file}: {error.strerror}.")
    except Unreadable as problem:
        sys.exit(f"mechsite: {arguments.file}: {problem}")
    print(json.dumps(workshop.statblock_json(design), indent=2) if arguments.json else workshop.statblock_text(design))


def serve(arguments: argparse.Namespace) -> None:
    # Only serving needs Django and a data folder.
    from mechsite import server  # noqa: PLC0415

    server.serve(arguments.host, arguments.port)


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

    printing = commands.add_parser("statblock", help="print the stat block of a mech design")
    printing.add_argument("file", metavar="FILE", type=Path, help="one mech, as JSON")
    printing.add_argument("--json", action="store_true", help="print the figures as JSON")
    printing.add_argument("--ruleset", choices=RULESETS, default=DEFAULT)
    printing.set_defaults(run=statblock)

    arguments = parser.parse_args(argv)
    arguments.run(arguments)
