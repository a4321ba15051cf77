"""Foundry NPCs, whose figures are stored, if untidily."""

import re
from fractions import Fraction
from typing import Any

from rulesets.kit.reading import look_up
from rulesets.starfinder.building.statlines import CRITICALS, MAX_ENTRIES
from rulesets.starfinder.catalogue.tables import DAMAGE_TYPES, SIZES
from rulesets.starfinder.imports.attacks import attack_line
from rulesets.starfinder.imports.foundry import SAVE_KEYS, SKILL_KEYS, Actor, body
from rulesets.starfinder.imports.tree import Tree

KNOWN_SIZES = {size: size for size in SIZES} | {"fine": "tiny", "diminutive": "tiny"}
MANEUVERABILITY = {-1: "clumsy", 1: "perfect"}


def read_npc(file: Tree, notes: list[str]) -> dict[str, Any]:
    actor = Actor(file, notes)
    data, attributes = actor.data, actor.data["attributes"]
    reach = re.match(r"\d{1,3}", attributes["reach"].text)
    if abilities := [item["name"].text for item in actor.items("feat") if not _is_attack(item)]:
        notes.append(f"Special abilities are not read: {', '.join(abilities)[:400]}. Add any with an area below.")
    return {
        "form": "creature",
        "name": file["name"].text,
        "cr": str(Fraction(data["details.cr"].decimal()).limit_denominator(8)),
        "size": look_up("size", data["traits.size"].word, KNOWN_SIZES),
        "hp": attributes["hp.max"].number(),
        **{armor: attributes[f"{armor}.base"].number() + actor.armor_bonus(armor) for armor in ("eac", "kac")},
        **{save: attributes[f"{key}.base"].number(0) + actor.save_bonus(save) for save, key in SAVE_KEYS.items()},
        "initiative": attributes["init.value"].number(0),
        "reach": reach and int(reach[0]),
        "magical": bool(actor.items("spell")),
        "movement": _movement(attributes["speed"]),
        "protection": _protection(actor),
        "skills": {name: data[f"skills.{key}.ranks"].number(0) or None for name, key in SKILL_KEYS.items()},
        **_attacks(actor),
    }


def _movement(speed: Tree) -> dict[str, Any]:
    """Many files leave a speed at 0 and give it only in the text beside it."""

    def feet(mode: str, stored: str) -> int:
        written = re.search(rf"\b{mode} (\d{{1,3}})", speed["special"].word)
        return speed[f"{stored}.base"].number(0) or (int(written[1]) if written else 0)

    written = re.search("clumsy|perfect", speed["special"].word)
    handling = written[0] if written else MANEUVERABILITY.get(speed["flying.baseManeuverability"].number(0), "average")
    return {
        "land": speed["land.base"].number(0),
        "fly": feet("fly", "flying"),
        "swim": feet("swim", "swimming"),
        "maneuverability": handling,
    }


def _protection(actor: Actor) -> dict[str, str]:
    traits, types = actor.data["traits"], set(DAMAGE_TYPES.values())
    reductions = [(traits["damageReduction.value"].number(0), traits["damageReduction.negatedBy"].word)]
    for modifier, amount in actor.matching("damage-reduction"):
        bypass = modifier["valueAffected"].word
        custom = (modifier["customValue"] or modifier["notes"]).word.replace("&&", " and ").replace("||", " or ")
        reductions.append((amount, custom if bypass == "custom" else bypass))
    # In older files `dr` is not damage reduction, but energy resistance.
    resisted = [(kind, amount.number(0)) for entry in traits["dr.value"].items() for kind, amount in entry.pairs()]
    resisted += [(modifier["valueAffected"].word, amount) for modifier, amount in actor.matching("energy-resistance")]

    def listed(key: str) -> list[str]:
        custom = re.split("[,;]", traits[f"{key}.custom"].word)
        return [
            word.strip() for word in (*(item.word for item in traits[f"{key}.value"].items()), *custom) if word.strip()
        ]

    if odd := [kind for kind in (*listed("dv"), *(kind for kind, _ in resisted)) if kind not in types]:
        actor.notes.append(
            f"These resistances or vulnerabilities are not to a damage type, and were left out: {', '.join(odd)}."
        )
    amount, bypass = max(reductions)
    return {
        "reduction": f"{amount}/{bypass or '-'}" * bool(amount),
        "resistances": ", ".join(
            f"{kind} {amount}" for kind, amount in dict(sorted(resisted)).items() if kind in types
        ),
        "immunities": ", ".join(listed("di"))[:300],
        "vulnerabilities": ", ".join(kind for kind in listed("dv") if kind in types),
    }


def _is_attack(item: Tree) -> bool:
    return body(item)["actionType"].word in ("mwak", "rwak")


def _attacks(actor: Actor) -> dict[str, str]:
    lines: dict[str, list[str]] = {"melee": [], "ranged": [], "multiattack": []}
    for item in filter(_is_attack, actor.file["items"].items()):
        details, parts = body(item), body(item)["damage.parts"].items()
        named = re.fullmatch(r"(\[multiatk\] ?)?([2-9] )?(.*?)(?: ?\(?\b(plus [^)]*)\)?)?", item["name"].word)
        assert named
        several, count, name, plus = named.groups("")
        if len(parts) != 1:
            actor.notes.append(
                f"The attack “{name}” has {len(parts)} kinds of damage roll; "
                + ("only the first was read." if parts else "it was left out.")
            )
        if not parts:
            continue
        types = " & ".join(kind for kind, dealt in parts[0]["types"].pairs() if dealt.is_true)
        ranged = details["actionType"].word == "rwak"
        figures = [f"{parts[0]['formula'].word} {types} {plus}".strip()]
        figures += [f"range {details['range.value'].text}"] * (ranged and details["range.value"].text.isdecimal())
        if written := details["critical.effect"].word:
            critical = next((effect for effect in CRITICALS if written.startswith(effect)), "")
            figures += [f"critical {critical}"] * bool(critical)
            actor.notes += [f"The critical effect “{written}” of “{name}” was left out."] * (not critical)
        ability = actor.data[f"abilities.{details['ability'].word}.base"].number(0) if details["ability"] else 0
        if line := attack_line(name, details["attackBonus"].number(0) + ability, figures, actor.notes):
            lines["multiattack" if several else "ranged" if ranged else "melee"].append(count + line)
    return {kind: ",\n".join(found[:MAX_ENTRIES]) for kind, found in lines.items()}
