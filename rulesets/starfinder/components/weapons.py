"""Weapons' own abilities, and the systems that work on weapons."""

from collections.abc import Iterable

from msgspec.structs import replace

from rulesets.kit.forms import Choice
from rulesets.kit.rolls import Modifier
from rulesets.starfinder.actions import declaring
from rulesets.starfinder.catalogue.systems import RACK_SLOTS
from rulesets.starfinder.catalogue.tables import DAMAGE_TYPES, damage_dice
from rulesets.starfinder.catalogue.weapons import GRENADES
from rulesets.starfinder.combat import figures
from rulesets.starfinder.combat.attack import Attack, Blow, Hit
from rulesets.starfinder.combat.conditions import Noted, noted
from rulesets.starfinder.combat.effects import (
    ROUNDS_A_MINUTE,
    Afflict,
    Lift,
    afflict,
    for_rounds,
    lift,
    through_next_turn,
    through_this_turn,
    until_next_turn,
)
from rulesets.starfinder.combat.failures import activate
from rulesets.starfinder.combat.menu import action
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.play import NO, Play, Step
from rulesets.starfinder.combat.state import Effect, Unit
from rulesets.starfinder.combat.traits import Query, Rule, Trait, simple, trait
from rulesets.starfinder.sheet import Weapon

RETORT_PP = 2


def _sweep(plan: Plan, shape: str, reaches: int) -> None:
    weapon = declaring.take_up(plan, plan.weapon())
    declaring.offer_defensive(plan)
    declaring.sweep(plan, weapon, shape, weapon.reach * reaches)
    declaring.conclude(plan, weapon)


@action("cleave", "standard", pp=2)
@action("lash", "standard", pp=2)
def cleave(plan: Plan) -> None:
    """Attack everyone in a cone as long as the weapon's reach, at -2."""
    _sweep(plan, "blast", 1)


@action("cold snap", "standard", pp=2)
def cold_snap(plan: Plan) -> None:
    """Attack everyone in a line twice as long as the weapon's reach."""
    _sweep(plan, "line", 2)


@action("skewer", "standard", pp=1)
def skewer(plan: Plan) -> None:
    """Attack everyone in a line as long as the weapon's reach."""
    _sweep(plan, "line", 1)


@action("volley", "full")
def volley(plan: Plan) -> None:
    """Fire 2, 3 or 4 missiles, at -3, -4 or -5 each."""
    unit, weapon = plan.unit, plan.weapon()
    choices = [
        Choice(str(n), f"{n} missiles", f"{-1 - n} each", figures.why_not_ready(unit, weapon, n)) for n in (2, 3, 4)
    ]
    missiles = int(plan.choose("missiles", "Volley", choices, default=True))
    declaring.barrage(plan, [weapon] * missiles, -1 - missiles)


@trait
class Gout(Trait):
    name = "gout"
    text = "Each attack is a 60-ft cone or a 100-ft line."

    def choose_weapon(self, plan: Plan, weapon: Weapon) -> Weapon:
        shapes = [Choice("blast", "Cone", "60 ft"), Choice("line", "Line", "100 ft")]
        if plan.choose(f"gout-{weapon.id}", "Gout", shapes, default=True) == "blast":
            return weapon
        return replace(weapon, range=100, properties=tuple(name.replace("blast", "line") for name in weapon.properties))


@trait
class Grenades(Trait):
    name = "grenades"
    text = "Fires any grenade of up to the weapon's level + 2."

    def choose_weapon(self, plan: Plan, weapon: Weapon) -> Weapon:
        usable = ([mark for mark in kind if mark.level <= weapon.level + 2] for kind in GRENADES)
        best = {marks[-1].name: marks[-1] for marks in usable if marks}
        choices = [Choice(name, name.capitalize(), f"{grenade.radius} ft") for name, grenade in best.items()]
        grenade = best[plan.choose(f"grenade-{weapon.id}", "Grenade", choices, default=True)]
        return replace(
            weapon,
            name=f"a {grenade.name} grenade",
            dice=replace(grenade.dice, bonus=weapon.dice.bonus),
            types=(grenade.type,) * bool(grenade.type),
            explode=grenade.radius,
            inflicts=grenade.condition,
            lingering=grenade.amount,
        )


def _switch_mode(plan: Plan, mode: str, pp: int) -> None:
    unit, weapon = plan.unit, plan.weapon()
    plan.require(figures.why_out_of_action(unit, weapon))
    if unit.effect(mode, weapon.id):
        plan.verb = "Switch back"
        plan.then(Lift(unit.id, mode, weapon.id))
    else:
        plan.spend(pp, plan.action.label)
        plan.then(Afflict(unit.id, Effect(mode, part=weapon.id)))


@action("projectile mode", "move")
def projectile_mode(plan: Plan) -> None:
    """For 1 PP the spear becomes a 100-ft line weapon with 5 shots. Switching back costs no PP."""
    _switch_mode(plan, "firing spear", 1)


@trait
class FiringSpear(Trait):
    name, text = "firing spear", "The autospear is a ranged line weapon."

    def alter_weapon(self, weapon: Weapon, effect: Effect) -> Weapon:
        if weapon.id != effect.part:
            return weapon
        properties = tuple(name.replace("reach", "line") for name in weapon.properties)
        return replace(weapon, range=100, capacity=5, reach=0, thrown=0, properties=properties)


@action("siege mode", "full")
def siege_mode(plan: Plan) -> None:
    """For 3 PP: range 500 ft and a 20-ft blast at medium damage, but 10 ft of speed and no flight. Ending it
    costs no PP."""
    _switch_mode(plan, "besieging", 3)


@trait
class Besieging(Trait):
    name, text = "besieging", "Long-range rockets; speed 10 ft and no flight."
    flags = ("grounded",)

    def alter_weapon(self, weapon: Weapon, effect: Effect) -> Weapon:
        if weapon.id != effect.part:
            return weapon
        dice = replace(damage_dice(weapon.level, "medium"), bonus=weapon.dice.bonus)
        return replace(weapon, range=500, explode=20, grade="medium", dice=dice)

    def alter_speeds(self, speeds: dict[str, int], effect: Effect) -> dict[str, int]:
        return {mode: min(feet, 10) for mode, feet in speeds.items() if mode not in ("fly", "hover")}


@action("whip mode", "move", pp=1)
def whip_mode(plan: Plan) -> None:
    """For 1 round the sword deals fire and slashing damage, with reach, trip and a burn critical."""
    unit, weapon = plan.unit, plan.weapon()
    plan.require(
        figures.why_out_of_action(unit, weapon) or ("Already a whip." if unit.effect("whipping", weapon.id) else "")
    )
    plan.then(Afflict(unit.id, Effect("whipping", for_rounds(plan.fight, 1), part=weapon.id)))


@trait
class Whipping(Trait):
    name, text = "whipping", "The swordwhip has reach and trip, and burns."

    def alter_weapon(self, weapon: Weapon, effect: Effect) -> Weapon:
        if weapon.id != effect.part:
            return weapon
        properties = (*weapon.properties, "reach", "trip")
        return replace(weapon, types=("F", "S"), reach=weapon.reach + 5, critical="burn", properties=properties)


@action("deflect", "move")
def deflect(plan: Plan) -> None:
    """Until your next turn: +1 to AC and Reflex, and the reaction can double hardness against one hit."""
    unit = plan.unit
    plan.require(
        figures.why_out_of_action(unit, plan.weapon()) or ("Already deflecting." if unit.effect("deflecting") else "")
    )
    plan.then(Afflict(unit.id, Effect("deflecting", until_next_turn(unit))))


@trait
class Deflecting(Trait):
    name, text = "deflecting", "+1 to AC and Reflex; a reaction doubles hardness against one hit."
    rules = (Rule("ac", 1, "shield"), Rule("save ref", 1, "shield"))

    def intercept(self, play: Play, attack: Attack, hit: Hit, effect: Effect) -> Hit | None:
        mech = play[hit.target]
        label = f"Use the reaction: hardness {2 * figures.hardness(mech)}"
        able = figures.can_react(play.fight, mech) and figures.hardness(mech)
        if not able or not play.confirm("deflect", mech, f"{mech.name} is hit by {attack.weapon.name}.", label):
            return hit
        mech.reaction = False
        play.tell("deflected", f"{mech.name} takes the hit on its shield.", mech)
        return replace(hit, hardness_times=2)


simple("spare loads", "Two more spare loads for every weapon.", flags=("spare loads",))
simple("autotargeting", "Each operator's Piloting ranks count as their level.", flags=("ranks as level",), public=False)
noted("returning", "This weapon flies back when thrown.")


@action("accurate strikes", "free", pp=1)
def accurate_strikes(plan: Plan) -> None:
    """For 1 round, attacks count each operator's Piloting ranks as equal to their level."""
    plan.then(Afflict(plan.unit.id, Effect("autotargeting", for_rounds(plan.fight, 1))))


@trait
class EnergizedRetort(Trait):
    name = "energized retort"
    text = "For 2 PP and the reaction, half the SP just lost add to an energy weapon's next damage."

    def after_shields_hit(self, play: Play, unit: Unit, lost: int, effect: Effect) -> None:
        play.then(Retort(unit.id, effect.part, lost // 2))


class Retort(Step, tag="retort"):
    unit: str
    system: str
    amount: int

    def run(self, play: Play) -> None:
        fight, mech = play.fight, play[self.unit]
        weapons = {
            weapon.id: weapon
            for weapon in figures.weapons(mech)
            if set(weapon.types).difference("BPS") and not figures.why_out_of_action(mech, weapon)
        }
        able = figures.can_react(fight, mech) and figures.can_spend(fight, mech, RETORT_PP)
        if not (able and weapons and self.amount) or mech.part(self.system).used:
            return
        question = (
            f"Energized Retort: add {self.amount} to one weapon's next damage, for {RETORT_PP} PP and the reaction?"
        )
        choices = [*(Choice(weapon.id, weapon.title) for weapon in weapons.values()), Choice(NO, "No")]
        chosen = play.ask("energized retort", mech, question, choices)
        if chosen == NO:
            return
        mech.reaction = False
        play.spend_pp(mech, RETORT_PP, "Energized Retort")
        if activate(play, mech, self.system):
            note = f"+{self.amount} {weapons[chosen].name}"
            afflict(play, mech, Effect("charged", through_next_turn(mech), part=chosen, note=note, amount=self.amount))


@trait
class Charged(Noted):
    name, text, public = "charged", "Adds to this weapon's next damage.", False

    def modifiers(self, query: Query, effect: Effect) -> Iterable[Modifier]:
        if "damage" in query.tags and query.weapon and query.weapon.id == effect.part:
            yield Modifier("Energized Retort", effect.amount)

    def after_hit(self, play: Play, attack: Attack, hit: Hit, effect: Effect) -> None:
        if attack.weapon.id == effect.part and not attack.maneuver:
            lift(play, play[attack.unit], effect)


@trait
class EnergizeWeapon(Trait):
    name = "energize weapon"
    text = "For 2 PP, half a melee weapon's damage becomes energy this turn."

    def offer_rider(self, plan: Plan, attack: Attack, effect: Effect) -> None:
        unit, weapon, system = plan.unit, attack.weapon, plan.unit.system(effect.part)
        energies = [kind for kind in (system.energies if system else ()) if kind not in weapon.types]
        if not (energies and weapon.id and (weapon.melee or weapon.in_flight)) or attack.maneuver:
            return
        if declaring.offer_rider(plan, effect.part, "Energize Weapon", 2, "half its damage becomes energy this turn"):
            kind = plan.choose(
                "energy", "Energy", [Choice(kind, DAMAGE_TYPES[kind].title()) for kind in energies], default=True
            )
            note = f"{weapon.name}, {DAMAGE_TYPES[kind]}"
            plan.riders.append(Effect("energized", through_this_turn(unit), effect.part, weapon.id, kind, note))


@trait
class Energized(Noted):
    name, text = "energized", "Half of this weapon's damage is energy."

    def alter_blow(self, blow: Blow, weapon: Weapon, target: Unit, effect: Effect) -> Blow:
        if weapon.id != effect.part:
            return blow
        # Of two types the kinetic one stays, since the attack is still against KAC.
        return replace(blow, types=(min(blow.types, key=lambda kind: kind not in ("B", "P", "S")), effect.detail))


@trait
class BoomerangStrike(Trait):
    name = "boomerang strike"
    text = "For 2 PP, a thrown weapon returns, for 1 minute."

    def offer_rider(self, plan: Plan, attack: Attack, effect: Effect) -> None:
        weapon = attack.weapon
        thrown = weapon.in_flight and weapon.id and not plan.unit.effect("returning", weapon.id)
        if thrown and declaring.offer_rider(
            plan, effect.part, "Boomerang Strike", 2, "it returns when thrown, for 1 minute"
        ):
            plan.riders.append(
                Effect("returning", for_rounds(plan.fight, ROUNDS_A_MINUTE), effect.part, weapon.id, note=weapon.name)
            )


@action("swap weapons", "move")
def swap_weapons(plan: Plan) -> None:
    """Stow one held weapon in the rack, ready one from it, or both."""
    unit = plan.unit
    arms = [w for w in unit.sheet.weapons if figures.mount_of(w) == "upper" and not unit.part(w.id).dropped]
    racked = [weapon for weapon in arms if unit.part(weapon.id).stowed]
    held = [weapon for weapon in arms if weapon not in racked]
    nothing = Weapon("", "nothing", slots=0)

    def why_not(stow: Weapon, draw: Weapon) -> str:
        if stow is draw:
            return "Stow or ready something."
        if sum(weapon.slots for weapon in held) - stow.slots + draw.slots > unit.sheet.upper_slots and draw.id:
            return f"There is no room in the upper limbs for the {draw.name}."
        return (
            "The rack is full." if sum(weapon.slots for weapon in racked) + stow.slots - draw.slots > RACK_SLOTS else ""
        )

    draw = declaring.pick_weapon(
        plan, "draw", "Ready", [*racked, nothing], lambda w: min(why_not(s, w) for s in (nothing, *held))
    )
    stow = declaring.pick_weapon(plan, "stow", "Stow", [nothing, *held], lambda weapon: why_not(weapon, draw))
    plan.then(Swap(unit.id, stow.id, draw.id, f"{unit.name} stows {stow.name} and readies {draw.name}."))


class Swap(Step, tag="swap"):
    unit: str
    stow: str
    draw: str
    text: str

    def run(self, play: Play) -> None:
        unit = play[self.unit]
        for weapon_id in filter(None, (self.stow, self.draw)):
            part = unit.touch(weapon_id)
            part.stowed, part.seen = weapon_id == self.stow, True
        play.tell("swapped", self.text, unit)
