"""Table chat, and its dice."""

import re
from collections.abc import Iterator
from random import SystemRandom
from typing import Any

import dice
import msgspec
from dice.elements import RandomElement

from campaigns.limits import why_too_fast
from encounters import storage
from encounters.access import Claim, holding
from encounters.arbiter import Answer
from encounters.broadcast import republish
from rulesets.kit.contract import GM
from rulesets.kit.errors import Unreadable
from rulesets.kit.rolls import Roll

MAX_LENGTH = 1000
MAX_TERMS = 10
# The part of the library's notation whose cost is bounded: no exploding, rerolling or dice of dice.
_TERM = r"(?:(?:[1-9]\d?|100)?d(?:[1-9]\d{0,2}|%)(?:[hl][1-9]\d?)?|\d{1,5})"
_NOTATION = re.compile(rf"{_TERM}(?:\s*[+-]\s*{_TERM}){{0,{MAX_TERMS - 1}}}(?=$|\s+[^\s+-])", re.IGNORECASE)
_COMMAND = re.compile(r"/r(?:oll)?(?=$|\s|\d|d[\d%])\s*(.*)", re.IGNORECASE | re.DOTALL)


def say(claim: Claim, message_id: str, text: str) -> Answer:
    text = text.replace("\0", "").strip()
    if not 0 < len(text) <= MAX_LENGTH:
        return Answer(message_id, False, f"A message is 1 to {MAX_LENGTH} characters.")
    if reason := why_too_fast("chat messages", str(claim.user_id)):
        return Answer(message_id, False, reason)
    rolled = None
    if command := _COMMAND.fullmatch(text):
        try:
            text, rolled = roll(command[1])
        except Unreadable as problem:
            return Answer(message_id, False, str(problem))
    with holding(claim) as (encounter, member):
        name = encounter.table.seats(storage.load(encounter)).get(claim.seat, "GM" if claim.seat == GM else "watching")
        author = name if name == member.name else f"{member.name} ({name})"
        details = {"author": author, "text": text, "roll": rolled and msgspec.json.encode(rolled)}
        message, new = encounter.chat.get_or_create(message_id=message_id, defaults=details)
        if new:
            republish(encounter, [message])
    return Answer(message_id, True)


def roll(typed: str) -> tuple[str, Roll]:
    """`2d6+3 to jump` as its remark and its roll."""
    typed = re.sub(r"(?<=\d)\s*d\s*(?=\d)", "d", typed.replace("\u2212", "-"), flags=re.IGNORECASE)
    found = _NOTATION.match(typed)
    if not found:
        raise Unreadable(f"Roll like /roll 2d6+3 or /roll 4d6h3: up to {MAX_TERMS} terms of up to 100 dice.")
    notation = "".join(found[0].lower().split())
    faces: list[int] = []
    total = 0
    # Term by term, since the library's grammar does not give + and - the same precedence.
    for sign, term in re.findall(r"([+-]?)([^+-]+)", notation):
        parsed = dice.roll(term, raw=True)
        result = parsed.evaluate_cached(random=SystemRandom())
        total += int(result) * (-1 if sign == "-" else 1)
        faces += _faces(parsed)
    return typed[found.end() :].strip(), Roll(notation, tuple(faces), total=total)


def _faces(element: Any) -> Iterator[int]:
    if isinstance(element, RandomElement):
        yield from element.result
    for operand in getattr(element, "original_operands", ()):
        yield from _faces(operand)
