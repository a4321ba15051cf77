"""Attacks and defenses, typed as a stat block prints them."""

import re
from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from rulesets.kit.dice import Formula
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import capital, look_up, plain
from rulesets.mech_suits.sheet import ABILITIES, CONDITIONS, DAMAGE_TYPES, SKILLS, Guard, Weapon

MAX_ATTACKS = 8
EXAMPLE = "Claw +6, reach 10, 2d8+4 slashing"

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Score = Annotated[int, Meta(ge=1, le=30)]
HitPoints = Annotated[int, Meta(ge=1, le=5000, title="Hit points")]
ArmorClass = Annotated[int, Meta(ge=0, le=40, title="AC")]
Speed = Annotated[int, Meta(ge=0, le=500, title="Speed in feet")]
Threshold = Annotated[int, Meta(ge=0, le=500, title="Damage threshold")]
Notes = Annotated[str, Meta(max_length=600, extra={"lines": 2})]
Attacks = Annotated[
    str,
    Meta(
        max_length=1000,
        description=f"One to a line, like: {EXAMPLE}. For a gun: range 80/320. Add any of: magical, adamantine, bonus.",
        extra={"lines": 2},
    ),
]
Guards = Annotated[
    str, Meta(max_length=300, description="Like: fire; piercing, slashing from nonmagical attacks", extra={"lines": 1})
]
ConditionList = Annotated[str, Meta(max_length=300, description="Like: charmed, poisoned", extra={"lines": 1})]
Proficiencies = Annotated[
    str,
    Meta(
        max_length=300,
        title="Proficient saves and skills",
        description=f"Abilities for saves, like Str, Con. Skills: {', '.join(SKILLS)}.",
        extra={"lines": 1},
    ),
]

# Of two bonuses in a row, the first belongs to the name: Longsword +1 +6.
_HEAD = re.compile(
    r"(?P<name>.{1,40}?)[.:,]?(?: (?:melee|ranged)[a-z ]* attack:?)? "
    r"(?P<bonus>[+-] ?\d{1,2})(?!\d|[.:,]? [+-])(?P<rest>.*)",
    re.IGNORECASE,
)
_DAMAGE = re.compile(r"(\d*d\d+(?: ?[+-] ?\d+)?|\d+)\)? (?!ft|feet|to )([a-z]+)")


def attacks(text: str) -> tuple[Weapon, ...]:
    lines = [" ".join(line.replace("\u2212", "-").split()) for line in re.split(r"[;\n]", text) if line.strip()]
    if len(lines) > MAX_ATTACKS:
        raise Unreadable(f"There can be at most {MAX_ATTACKS} attacks.")
    return tuple(_attack(f"weapon {number}", line) for number, line in enumerate(lines, 1))


def _attack(key: str, line: str) -> Weapon:
    head = _HEAD.fullmatch(line)
    rest = head["rest"].lower() if head else ""
    ranges, reach = re.search(r"range (\d{1,4})(?: ?/ ?(\d{1,4}))?", rest), re.search(r"reach (\d{1,3})", rest)
    damage = _DAMAGE.search(re.sub(r"(range|reach) [\d/]+", "", rest))
    if not head or not damage:
        raise Unreadable(f"“{line[:60]}” is not an attack. Write it like: {EXAMPLE}.")
    return Weapon(
        key,
        capital(head["name"]),
        Formula.parse(damage[1]),
        _words("damage type", damage[2], DAMAGE_TYPES)[0],
        reach=int(reach[1]) if reach else 5,
        ranges=checked_ranges(int(ranges[1]), int(ranges[2] or 0)) if ranges else None,
        bonus=int(head["bonus"].replace(" ", "")),
        cost="bonus action" if "bonus" in rest else "action",
        magical=bool(re.search(r"\bmagic", rest)),
        adamantine="adamantine" in rest,
    )


def checked_ranges(normal: int, long: int) -> tuple[int, int]:
    if 0 < long < normal:
        raise Unreadable("A long range cannot be shorter than the normal range.")
    return normal, long or normal


def guards(text: str) -> tuple[Guard, ...]:
    return tuple(_guard(clause) for clause in re.split(r"[;\n]", text.lower()) if clause.strip())


def _guard(clause: str) -> Guard:
    listed, _, source = " ".join(clause.split()).partition(" from ")
    kinds = _words("damage type", listed.replace("damage", ""), DAMAGE_TYPES)
    if not source:
        return Guard(kinds)
    if re.search("non[- ]?magic", source):
        spared = "adamantine" in source
        return Guard(kinds, "nonmagical attacks that aren't adamantine" if spared else "nonmagical attacks")
    if "magic" in source:
        return Guard(kinds, "magical weapons")
    raise Unreadable(
        f"“from {source[:60]}” is not understood. Use “from magical weapons” or “from nonmagical attacks”."
    )


def conditions(text: str) -> tuple[str, ...]:
    return _words("condition", text, (*CONDITIONS, "exhaustion"))


def proficiencies(text: str) -> tuple[str, ...]:
    for ability in ABILITIES:
        text = re.sub(rf"\b{ability[:3]}\b", ability, text, flags=re.IGNORECASE)
    return _words("save or skill", text, (*ABILITIES, *SKILLS))


def _words(what: str, text: str, known: Collection[str]) -> tuple[str, ...]:
    words = (word for word in re.split(r"[\s,;.]+", text) if plain(word) not in ("", "and"))
    return tuple(dict.fromkeys(look_up(what, word, {name: name for name in known}) for word in words))
