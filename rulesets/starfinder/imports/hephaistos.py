"""Hephaistos characters, whose totals are stored."""

from typing import Any

from rulesets.kit.errors import Unreadable
from rulesets.starfinder.building import statlines
from rulesets.starfinder.building.characters import SkillBonuses, SkillRanks
from rulesets.starfinder.imports.attacks import attack_line
from rulesets.starfinder.imports.tree import Tree

VITALS = {"stamina": "stamina", "hp": "health", "resolve": "resolve"}
KNOWN_VERSIONS = ((1, 6), (1, 8))


def read_character(file: Tree, notes: list[str]) -> dict[str, Any]:
    version = file["version.major"].number(), file["version.minor"].number()
    if version not in KNOWN_VERSIONS:
        notes.append(f"Hephaistos format {version[0]}.{version[1]} has not been tried. Check the figures.")
    skills = {skill["skill"].word: skill for skill in file["skills"].items()}
    known = [name for name in SkillBonuses.__struct_fields__ if name in skills]
    if "piloting" not in skills:
        raise Unreadable("The character has no Piloting skill in `skills`.")

    def insight(skill: Tree) -> int | None:
        return max(
            (b["value"].number(0) for b in skill["bonuses"].items() if b["type"].word == "insight"), default=None
        )

    dexterity = file["abilityScores.dexterity.total"].optional()
    return {
        "name": file["name"].text,
        "role": " / ".join(entry["name"].word for entry in file["classes"].items())[:40],
        "level": sum(entry["levels"].number() for entry in file["classes"].items()),
        "base_attack": file["attackBonuses.bab.total"].number(),
        "initiative": file["initiative.total"].number(),
        "piloting_ranks": skills["piloting"]["ranks"].number(),
        "ranks": {name: skills[name]["ranks"].optional() for name in known if name in SkillRanks.__struct_fields__},
        "insight": {name: insight(skills[name]) for name in known},
        "bonuses": {name: skills[name]["total"].optional() for name in known},
        "defenses": {
            **{save: file[f"saves.{save}.total"].optional() for save in ("fortitude", "reflex", "will")},
            **{ours: file[f"vitals.{theirs}.max"].optional() for ours, theirs in VITALS.items()},
        },
        "on_foot": {
            **{armor: file[f"armorClass.{armor}.total"].optional() for armor in ("eac", "kac")},
            "speed": file["speed.land"].optional(),
            "dexterity": None if dexterity is None else (dexterity - 10) // 2,
            **_weapons(file, notes),
        },
    }


def _weapons(file: Tree, notes: list[str]) -> dict[str, str]:
    lines: dict[str, list[str]] = {"melee": [], "ranged": []}
    for item in file["inventory"].items():
        if item["type"].word == "weapon" and item["isEquipped"].is_true:
            dice, feet = item["damage.dice"], item["range"].number(0)
            types = " & ".join(kind.text for kind in item["damage.damage"].items())
            damage = f"{dice['count'].number(0)}d{dice['sides'].number(0)}{item['damageBonus'].number(0):+} {types}"
            ranged = feet and "melee" not in item["weaponType"].word
            details = [damage, f"range {feet}"] if ranged else [damage]
            lines["ranged" if ranged else "melee"].append(
                attack_line(item["name"].text, item["toHit"].number(0), details, notes)
            )
    return {kind: ", ".join(filter(None, found[: statlines.MAX_ENTRIES])) for kind, found in lines.items()}
