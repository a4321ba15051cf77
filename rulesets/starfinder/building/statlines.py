"""Attacks, area abilities and defenses, typed the way stat blocks print them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.kit.dice import Formula
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import look_up, plain
from rulesets.starfinder.building.mechs import mount
from rulesets.starfinder.catalogue.tables import TYPE_WORDS, damage_types, lingering_dice
from rulesets.starfinder.catalogue.weapons import WEAPONS
from rulesets.starfinder.sheet import AreaAbility, Weapon

MAX_ENTRIES = 12
DEFAULT_RANGE = 60
SAVES = {"fort": "fort", "fortitude": "fort", "ref": "ref", "reflex": "ref", "will": "will"}
CRITICALS = ("bleed", "burn", "corrode", "knockdown", "staggered", "wound", "severe wound")
PROPERTIES = ("analog", "automatic", "blast", "block", "grab", "ignite", "line", "penetrating", "trip", "unwieldy")
MOUNTS = ("frame", "upper", "lower")

_DICE = r"\d*\s*d\s*\d+(?:\s*[+-]\s*\d+)?|\d+"
_FEET = r"(\d{1,4})(?:[ -]?(?:ft|feet|foot)\.?)?"


def damage_type(word: str) -> str:
    return look_up("damage type", word, TYPE_WORDS)


def damage(text: str) -> tuple[Formula, tuple[str, ...], bool]:
    """The dice, the types, and whether the types are alternatives. With no type it is bludgeoning."""
    found = re.fullmatch(rf"({_DICE})\s*(.*)", _tidy(text))
    if not found:
        raise Unreadable(f"“{text.strip()}” is not damage. Write it like 2d8+7 F.")
    return Formula.parse(found[1]), damage_types(found[2]) or ("B",), " or " in found[2]


def attacks(text: str, *, ranged: bool, reach: int, level: int, first: int = 1, mech: bool = False) -> list[Weapon]:
    """Lines like `2 claws +12 (1d8+9 S; critical bleed 1d6)`. A count repeats the attack."""
    weapons: list[Weapon] = []
    for head, details in _entries(text, "bite +16 (2d6+12 P)"):
        found = re.fullmatch(r"(?:([1-9]) )?(.{1,40}?) ?([+-]) ?(\d{1,2})", head)
        if not found:
            raise Unreadable(f"“{head}” needs a name and an attack bonus, like bite +16.")
        model = WEAPONS.get(plain(found[2])) if mech else None
        if model:
            weapon = mount(model, 0, level, model.mounts.split()[0], reach)
        else:
            weapon = Weapon("", found[2], level, reach=0 if ranged else reach, range=DEFAULT_RANGE * ranged)
            weapon = replace(weapon, mount=("frame" if ranged else "upper") if mech else "")
        first_detail, *extras = details[0].split(" plus ")
        extras = [word for extra in extras for word in extra.split(" and ")]
        dice, types, either = damage(first_detail)
        weapon = replace(
            weapon,
            bonus=int(found[3] + found[4]),
            dice=dice,
            types=types,
            either=either,
            lingering=lingering_dice(dice),
            plus=" and ".join(extra for extra in extras if extra != "grab"),
        )
        for detail in [*["grab"] * ("grab" in extras), *details[1:]]:
            weapon = _with_detail(weapon, detail)
        weapons += [weapon] * int(found[1] or 1)
    if len(weapons) > MAX_ENTRIES:
        raise Unreadable(f"At most {MAX_ENTRIES} attacks fit in one field.")
    return [replace(weapon, id=f"w{number}") for number, weapon in enumerate(weapons, start=first)]


def _with_detail(weapon: Weapon, detail: str) -> Weapon:
    if found := re.fullmatch(rf"critical ([a-z ]+?)(?: ({_DICE}))?", detail):
        effect = look_up("critical effect", found[1], {name: name for name in CRITICALS})
        return replace(weapon, critical=effect, lingering=Formula.parse(found[2]) if found[2] else weapon.lingering)
    if found := re.fullmatch(rf"(range|reach|thrown|explode|capacity|dc) {_FEET}", detail):
        if found[1] == "range" and not int(found[2]):
            raise Unreadable("A range must be more than 0.")
        return replace(weapon, **{found[1]: int(found[2])})
    word = look_up("attack detail", detail, {name: name for name in (*PROPERTIES, *MOUNTS)})
    return replace(weapon, mount=word) if word in MOUNTS else replace(weapon, properties=(*weapon.properties, word))


def area_abilities(text: str) -> tuple[AreaAbility, ...]:
    """Lines like `breath (cone 30; 6d6 F; Reflex DC 15; recharge 1d4)`, the details in any order."""
    example = "breath (cone 30; 6d6 F; Reflex DC 15)"
    abilities = []
    for number, (name, details) in enumerate(_entries(text, example), start=1):
        ability = AreaAbility(f"a{number}", name[:40], "", 0, Formula(), (), "", 0)
        for detail in details:
            if found := re.fullmatch(rf"(cone|line|burst) {_FEET}", detail):
                ability = replace(ability, shape=found[1], size=int(found[2]))
            elif found := re.fullmatch(rf"{_FEET} (cone|line|burst)", detail):
                ability = replace(ability, shape=found[2], size=int(found[1]))
            elif found := re.fullmatch(r"([a-z]+) dc ?(\d{1,2})(?: half)?", detail):
                ability = replace(ability, save=look_up("save", found[1], SAVES), dc=int(found[2]))
            elif found := re.fullmatch(rf"range {_FEET}", detail):
                ability = replace(ability, range=int(found[1]))
            elif found := re.fullmatch(rf"recharge ({_DICE})(?: rounds?)?", detail):
                ability = replace(ability, recharge=Formula.parse(found[1]))
            else:
                dice, types, _ = damage(detail)
                ability = replace(ability, dice=dice, types=types)
        if not (ability.size and ability.types and ability.save):
            raise Unreadable(f"“{name}” needs a shape, damage and a save, like {example}.")
        abilities.append(ability)
    return tuple(abilities)


def reduction(text: str) -> tuple[int, str]:
    """`10/slashing` or `5/-`: the amount, and what bypasses it."""
    found = re.fullmatch(r"(?:dr ?)?(\d{1,3})(?: ?/ ?(.*))?", _tidy(text) or "0")
    if not found:
        raise Unreadable(f"“{text}” is not damage reduction. Write it like 5/- or 10/slashing.")
    bypass = (found[2] or "").strip("- ")
    return int(found[1]), TYPE_WORDS.get(bypass, bypass)


def resistances(text: str) -> dict[str, int]:
    amounts = {}
    for item in words(text):
        found = re.fullmatch(r"([a-z]+):? ?(\d{1,3})", item)
        if not found:
            raise Unreadable(f"“{item}” is not a resistance. Write it like fire 5.")
        amounts[damage_type(found[1])] = int(found[2])
    return amounts


def immunities(text: str) -> tuple[str, ...]:
    """Damage types as letters; anything else, such as a condition, as typed."""
    return tuple(TYPE_WORDS.get(word, word.removesuffix(" immunities")) for word in words(text))


def words(text: str) -> list[str]:
    return [word for item in re.split(r"[,;\n]", text) if (word := _tidy(item))]


def _tidy(text: str) -> str:
    return " ".join(re.sub("[\u2013\u2014\u2212]", "-", text).casefold().split())


def _entries(text: str, example: str) -> Iterator[tuple[str, list[str]]]:
    # Grenades are printed as `explode [15 ft., 2d6 P, DC 12]`.
    text = re.sub(r"explode ?\[([^],]*),([^],]*)([^]]*)]", r"\2, explode \1\3", _tidy(text))
    *entries, rest = text.split(")")
    if len(entries) > MAX_ENTRIES:
        raise Unreadable(f"At most {MAX_ENTRIES} entries fit in one field.")
    for entry in [*entries, *([rest] if rest.strip(" ,;.") else [])]:
        head, _, details = re.sub(r"^[ ,;]*(?:or |and )?", "", entry).partition("(")
        if not head.strip() or not words(details):
            raise Unreadable(f"“{entry.strip(' ,;')}” needs a name and details in brackets, like {example}.")
        yield head.strip(), words(details)
