"""What an attack's form says before it is made: its sum, its odds, and whom it provokes."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulesets.kit.contract import GM
from rulesets.kit.rolls import total
from rulesets.kit.squares import Square
from rulesets.starfinder.catalogue.tables import REACH
from rulesets.starfinder.combat import accuracy, odds, space, strikes
from rulesets.starfinder.combat.attack import Attack
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.reactions import opportunity_weapons
from rulesets.starfinder.combat.state import Unit
from rulesets.starfinder.combat.traits import TRAITS
from rulesets.starfinder.sheet import Weapon


def as_it_will_be(plan: Plan, at: Square | None = None) -> Unit:
    return replace(plan.unit, effects=plan.unit.effects + plan.riders, at=at or plan.unit.at)


def preview(plan: Plan, attack: Attack, target: Unit, *, damage: bool = True, at: Square | None = None) -> None:
    """The bonus with its sum and, if the target's figures are known, the odds."""
    if not plan.explaining:
        return
    fight, unit = plan.fight, as_it_will_be(plan, at)
    bonus, armor = accuracy.attack_bonus(fight, unit, attack, target), accuracy.armor_class(fight, unit, attack, target)
    aimed = attack.aims_at(target.id)
    known = odds.odds(fight, plan.audience, unit, attack, target, aim=aimed)
    extras = ", ".join(
        f"{term.source} {term.value:+}" for term in armor[1:] if TRAITS.get(term.source, TRAITS["prone"]).public
    )
    against = accuracy.describe_armor(armor) if known else armor[0].source + (f" ({extras})" if extras else "")
    text = f"{total(bonus):+}{' +1d4' * aimed} against {target.name}'s {against}"
    if chance := accuracy.miss_chance(fight, unit, attack, target):
        text += f", {chance}% concealment"
    plan.note(text, bonus)
    if known:
        plan.note(_odds_text(plan, attack, target, known, unit, damage=damage))


def _odds_text(plan: Plan, attack: Attack, target: Unit, known: odds.Odds, unit: Unit, *, damage: bool) -> str:
    def figure(value: odds.Odds) -> str:
        return f"{value.hit * 100:.4g}% to hit" + f", {value.damage:.1f} damage expected" * damage

    text = figure(known) + (" before its defenses" if damage and not known.net else "")
    if unit.is_mech and not attack.aims_at(target.id):
        better = odds.odds(plan.fight, plan.audience, unit, attack, target, aim=True)
        text += f". With Aim: {figure(better)}" if better else ""
    return f"{text}."


def preview_damage(plan: Plan, weapon: Weapon) -> None:
    if plan.explaining and weapon.types:
        bonus = strikes.damage_bonus(plan.fight, as_it_will_be(plan), weapon)
        damage = f"Damage {replace(weapon.dice, bonus=weapon.dice.bonus + total(bonus))} {weapon.type_text}"
        critical = [f"critical {weapon.critical}"] * bool(weapon.critical)
        plan.note(", ".join((damage, *weapon.properties, *critical)), bonus)


def warn_of_reactions(plan: Plan, squares: Sequence[Square]) -> None:
    """Name who could strike at these squares. A player can judge only by a foe's size."""
    if not plan.explaining:
        return
    fight = plan.fight

    def threatens(foe: Unit, mover: Unit) -> bool:
        if plan.audience == GM:
            return bool(opportunity_weapons(fight, foe, mover))
        hostile = foe.up and foe.side != mover.side and not foe.sheet.is_thing
        return hostile and space.in_reach(fight, foe, mover, REACH[foe.sheet.size])

    places = [replace(plan.unit, at=square) for square in squares]
    if names := [foe.name for foe in plan.others if any(threatens(foe, place) for place in places)]:
        plan.note(f"May provoke {', '.join(names)}.")
