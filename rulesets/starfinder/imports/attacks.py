"""Imported attacks, as the stat lines that the forms take."""

import re

from rulesets.kit.errors import Unreadable
from rulesets.starfinder.building import statlines


def attack_line(name: str, bonus: int, details: list[str], notes: list[str]) -> str:
    """An attack as a stat line, or blank, with a note, if its figures make no sense."""
    tidy = " ".join(re.sub(r"[(),;+]|^[0-9]+ ", " ", name).split())[:40].strip()
    line = f"{tidy} {bonus:+} ({'; '.join(details)})"
    try:
        statlines.attacks(line, ranged=False, reach=5, level=1)
    except Unreadable as problem:
        notes.append(f"The attack “{name}” was left out: {problem}")
        return ""
    return line
