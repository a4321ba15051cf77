"""Table chat, and its dice."""

import re
from collections.abc import Iterator
from random import SystemRandom
from typing import Any
from unicodedata import normalize

import dice
import msgspec
from dice.elements import RandomElement

from campaigns.limits import why_too_fast
from campaigns.news import broadcast_after_commit, personal_group
from encounters import feed, storage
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
_NOTATION = re.compile(rf"{_TERM}(?:\s*[+-]\s*{_TERM}){{0,{MAX_TERMS - 1}}}(?=$|\s+[^\s+-])", re.IGNORECASE | re.ASCII)
_COMMAND = re.compile(r"/r(?:oll)?(?=$|\s|\d|d[\d%])\s*(.*)", re.IGNORECASE | re.DOTALL)


def say(claim: Claim, message_id: str, text: str, to: str = "") -> Answer:
    """`to` is blank for everyone, "gm" for the GMs alone, or from a GM a member's number."""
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
        author, confidant = name if name == member.name else f"{member.name} ({name})", None
        if to and claim.seat != GM:
            author, confidant = f"{author} to the GM", member
        elif to and to != GM:
            confidant = next((one for one in encounter.campaign.members.all() if str(one.pk) == to), None)
            if not confidant:
                return Answer(message_id, False, "They have left the campaign.")
            author = f"{author} to {confidant}"
        details: dict[str, Any] = {"author": author, "text": text, "roll": rolled and msgspec.json.encode(rolled)}
        details |= {"private": bool(to) or encounter.is_prepared, "confidant": confidant}
        message, new = encounter.chat.get_or_create(message_id=message_id, defaults=details)
        if new:
            republish(encounter, [message])
        if new and confidant:
            # Outside the players' numbered broadcasts, where a gap would show the others that something was said.
            whisper = {
                "type": "table.whisper",
                "encounter": encounter.pk.hex,
                "content": feed.appended([message]),
                "id": message.pk,
            }
            broadcast_after_commit({personal_group(confidant.user_id): whisper})
    return Answer(message_id, True)


def roll(typed: str) -> tuple[str, Roll]:
    """`2d6+3 to jump` as its remark and its roll."""
    typed = re.sub(r"(?<=\d)\s*d\s*(?=\d)", "d", normalize("NFKC", typed).replace("\u2212", "-"), flags=re.IGNORECASE)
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
