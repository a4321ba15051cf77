"""Foundry NPCs, whose figures are stored, if untidily."""

import re
from fractions import Fraction
from typing import Any

from rulesets.kit.reading import look_up
from rulesets.starfinder.building.statlines import CRITICALS, MAX_ENTRIES, PROPERTIES
from rulesets.starfinder.catalogue.tables import DAMAGE_TYPES, SIZES
from rulesets.starfinder.imports.attacks import attack_line
from rulesets.starfinder.imports.foundry import SAVE_KEYS, SKILL_KEYS, Actor, body
from rulesets.starfinder.imports.tree import Tree

KNOWN_SIZES = {size: size for size in SIZES} | {"fine": "tiny", "diminutive": "tiny"}
HANDS = ("one", "two")
MANEUVERABILITY = {-1: "clumsy", 1: "perfect"}


def read_npc(file: Tree, notes: list[str]) -> dict[str, Any]:
    actor = Actor(file, notes)
    data, attributes = actor.data, actor.data["attributes"]
    reach = re.match(r"\d{1,3}", attributes["reach"].text)
    if not reach:
        actor.note("The file does not give the reach, so it was taken from the size.")
    size = look_up("size", data["traits.size"].word, KNOWN_SIZES)
    if size != data["traits.size"].word:
        actor.note(f"A {data['traits.size'].word} creature is played as {size}.")
    if abilities := [item["name"].text for item in actor.items("feat") if not _is_attack(item)]:
        actor.note(f"Special abilities are not read: {', '.join(abilities)[:400]}. Add any with an area below.")
    actor.left_out("Spells", (spell["name"].word for spell in actor.items("spell")))
    actor.left_out("Spell resistance", [data["traits.sr"].text] * bool(data["traits.sr"].number(0)))
    actor.speeds_left_out("climbing", "burrowing")

    def save(name: str) -> int:
        base = actor.figure(attributes[f"{SAVE_KEYS[name]}.base"], f"the {name.title()} save", 0)
        return base + actor.save_bonus(name)

    return {
        "form": "creature",
        "name": file["name"].text,
        "cr": str(Fraction(data["details.cr"].decimal()).limit_denominator(8)),
        "size": size,
        "hp": attributes["hp.max"].number(),
        **{armor: attributes[f"{armor}.base"].number() + actor.armor_bonus(armor) for armor in ("eac", "kac")},
        **{name: save(name) for name in SAVE_KEYS},
        "initiative": actor.figure(attributes["init.value"], "the initiative modifier", 0),
        "reach": reach and int(reach[0]),
        "magical": bool(actor.items("spell")),
        "movement": _movement(actor, attributes["speed"]),
        "protection": _protection(actor),
        "skills": {name: data[f"skills.{key}.ranks"].number(0) or None for name, key in SKILL_KEYS.items()},
        **_attacks(actor),
    }


def _movement(actor: Actor, speed: Tree) -> dict[str, Any]:
    """Many files leave a speed at 0 and give it only in the text beside it."""

    def feet(mode: str, stored: str) -> int:
        written = re.search(rf"\b{mode} (\d{{1,3}})", speed["special"].word)
        return speed[f"{stored}.base"].number(0) or (int(written[1]) if written else 0)

    written = re.search("clumsy|perfect", speed["special"].word)
    handling = written[0] if written else MANEUVERABILITY.get(speed["flying.baseManeuverability"].number(0), "average")
    return {
        "land": actor.figure(speed["land.base"], "the land speed", 0),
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

    odd = (kind for kind in (*listed("dv"), *(kind for kind, _ in resisted)) if kind not in types)
    actor.left_out("Resistances and vulnerabilities to what is not a damage type", odd)
    actor.left_out("Immunities to conditions", (kind for kind in listed("ci") if kind not in listed("di")))
    (amount, bypass), *lesser = sorted(set(reductions), reverse=True)
    actor.left_out("Lesser damage reduction", (f"{points}/{by or '-'}" for points, by in lesser if points))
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
        if ranged and details["range.value"].text.isdecimal():
            figures.append(f"range {details['range.value'].text}")
        elif ranged:
            actor.note(f"The file does not give the range of “{name}”. Check it below.")
        flags = [key for key, flag in details["properties"].pairs() if flag.is_true or flag["value"].is_true]
        figures += (flag for flag in flags if flag in PROPERTIES)
        actor.left_out(f"Properties of “{name}”", (flag for flag in flags if flag not in (*PROPERTIES, *HANDS)))
        if written := details["critical.effect"].word:
            critical = next((effect for effect in CRITICALS if written.startswith(effect)), "")
            figures += [f"critical {critical}"] * bool(critical)
            actor.notes += [f"The critical effect “{written}” of “{name}” was left out."] * (not critical)
        ability = actor.data[f"abilities.{details['ability'].word}.base"].number(0) if details["ability"] else 0
        bonus = actor.figure(details["attackBonus"], f"the attack bonus of “{name}”", 0) + ability
        if line := attack_line(name, bonus, figures, actor.notes):
            lines["multiattack" if several else "ranged" if ranged else "melee"].append(count + line)
    actor.left_out(
        f"Attacks after the first {MAX_ENTRIES}", (a for found in lines.values() for a in found[MAX_ENTRIES:])
    )
    return {kind: ",\n".join(found[:MAX_ENTRIES]) for kind, found in lines.items()}
