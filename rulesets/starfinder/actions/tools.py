"""The GM's tools for combatants. They work at any moment, cost nothing, and show in the log."""

from collections.abc import Callable

from rulesets.kit.dice import Formula
from rulesets.kit.forms import Choice, named
from rulesets.starfinder.actions.crew import Disembark, Embark, Lock
from rulesets.starfinder.actions.improvised import typed_damage
from rulesets.starfinder.combat import initiative, roster, space, vitals
from rulesets.starfinder.combat.conditions import ONGOING
from rulesets.starfinder.combat.damage import RolledHarm
from rulesets.starfinder.combat.effects import Afflict, Lift
from rulesets.starfinder.combat.figures import COMPONENTS, SEVERITIES
from rulesets.starfinder.combat.menu import TOOLS, action
from rulesets.starfinder.combat.movement import Put
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.play import Play, Say, Step
from rulesets.starfinder.combat.state import PARTY, Effect, Unit
from rulesets.starfinder.combat.traits import TRAITS
from rulesets.starfinder.sheet import capital

CONDITIONS = (
    *("bleeding", "blinded", "burning", "concealed", "corroding", "dazed", "dazzled", "deafened", "entangled"),
    *("exhausted", "faded", "fatigued", "flat-footed", "frightened", "grappled", "helpless", "nauseated"),
    *("off-target", "pinned", "prone", "shaken", "sickened", "staggered", "stunned"),
)


def _pick(plan: Plan, fits: Callable[[Unit], object] = lambda _: True, nothing: str = "") -> Unit:
    """Tokens first, then players aboard mechs, then the crews that the GM runs."""
    units = [unit for unit in plan.fight.units.values() if unit.fate != "removed" and fits(unit)]
    return plan.pick_unit("unit", "Who", sorted(units, key=lambda u: (not u.on_map, not u.seated)), nothing=nothing)


@action("move a token", "free", section=TOOLS)
def move_token(plan: Plan) -> None:
    """Put anyone anywhere, provoking nothing. An operator picked here leaves the mech."""
    fight, unit = plan.fight, _pick(plan)
    at = plan.pick_square("to", "To", span=space.span(fight, unit))
    height = (
        plan.number("height", "Height in feet", 0, 1000, max(0, unit.elevation)) if "fly" in unit.sheet.speeds else 0
    )
    plan.require(f"{other.name} is in the way there." if (other := space.occupant(fight, unit, at)) else "")
    plan.require("" if space.open_ground(fight, unit).fits(at) else "A wall runs through that space.")
    plan.verb = "Place"
    plan.then(*[Disembark(unit.id, at)] * bool(unit.aboard), Put(unit.id, at, height))
    plan.then(*[Say("placed", f"The GM moves {unit.name}.", unit.id)] * (fight.round is not None))


@action("hide or reveal", "free", section=TOOLS)
def hide(plan: Plan) -> None:
    """A hidden foe leaves no trace on any player's screen until it attacks or is run into."""
    unit = _pick(plan, lambda unit: unit.on_map and unit.side != PARTY, "There are no foes.")
    plan.verb = "Reveal" if unit.hidden else "Hide"
    plan.then(Mark(unit.id, "hidden", not unit.hidden))


@action("surprise", "free", section=TOOLS)
def surprise(plan: Plan) -> None:
    """Before initiative: the surprised miss the surprise round and are flat-footed until they act."""
    plan.require("The fight has already begun." if plan.fight.round is not None else "")
    unit = _pick(plan, initiative.takes_turns)
    plan.verb = "Make aware" if unit.surprised else "Surprise"
    plan.then(Mark(unit.id, "surprised", not unit.surprised))


@action("mark away or back", "free", section=TOOLS)
def mark_away(plan: Plan) -> None:
    """The table stops waiting for this operator, and their questions go to the crew."""
    unit = _pick(plan, lambda unit: unit.seated, "There are no players' seats.")
    plan.verb = "Mark back" if unit.away else "Mark away"
    plan.note(f"{unit.name} is {'away' if unit.away else 'at the table'} now.")
    plan.then(Mark(unit.id, "away", not unit.away))


class Mark(Step, tag="mark"):
    unit: str
    flag: str
    value: bool

    def run(self, play: Play) -> None:
        unit = play[self.unit]
        setattr(unit, self.flag, self.value)
        state = {"hidden": "revealed", "surprised": "aware", "away": "back"}[self.flag]
        text = f"{unit.name} is {self.flag if self.value else state}."
        # Being told that one is surprised would be a warning.
        play.tell("marked", text, unit, secret=self.flag == "surprised")


@action("set initiative", "free", section=TOOLS)
def set_initiative(plan: Plan) -> None:
    """Give a combatant a new count. Nobody acts twice in a round."""
    unit = _pick(plan, initiative.takes_turns)
    plan.then(SetCount(unit.id, plan.number("count", "Count", -20, 99, unit.initiative or 10)))


class SetCount(Step, tag="set_count"):
    unit: str
    count: int

    def run(self, play: Play) -> None:
        unit = play[self.unit]
        initiative.take_count(play, unit, self.count)
        play.tell("initiative", f"The GM sets {unit.name}'s initiative to {self.count}.", unit, outside="")


@action("deal damage", "free", section=TOOLS)
def deal_damage(plan: Plan) -> None:
    """Through resistances, shields and hardness as usual."""
    unit = _pick(plan, space.can_be_hurt)
    plan.then(RolledHarm(unit.id, (unit.id,), "the GM", *typed_damage(plan), secret=True))


@action("heal", "free", section=TOOLS)
def heal(plan: Plan) -> None:
    """Restore Hit Points, which also brings back the fallen. Failures stay."""
    unit = _pick(plan, lambda unit: unit.damage, "Nobody is hurt.")
    plan.then(Heal(unit.id, plan.number("amount", "Hit Points", 1, 20_000, unit.damage)))


class Heal(Step, tag="heal"):
    unit: str
    amount: int

    def run(self, play: Play) -> None:
        vitals.heal(play, play[self.unit], self.amount)


@action("set shields and power", "free", section=TOOLS)
def set_gauges(plan: Plan) -> None:
    """Set a mech's Shield Points and Power Points."""
    mech = _pick(plan, lambda unit: unit.is_mech, "There are no mechs.")
    shields = plan.number("shields", "Shield Points", 0, mech.sheet.shields, mech.shields)
    most = mech.sheet.power.maximum
    plan.verb = "Set"
    plan.then(SetGauges(mech.id, shields, plan.number("pp", "Power Points", 0, most, min(most, mech.pp))))


class SetGauges(Step, tag="set_gauges"):
    unit: str
    shields: int
    pp: int

    def run(self, play: Play) -> None:
        mech = play[self.unit]
        mech.shields, mech.pp, mech.last_spend = self.shields, self.pp, ""
        play.tell("edited", f"The GM sets {mech.name} to {self.shields} SP and {self.pp} PP.", mech, outside="")


@action("set a failure", "free", section=TOOLS)
def set_failure(plan: Plan) -> None:
    """Make a component sound, malfunctioning or inoperable, with none of the effects of gaining a failure."""
    mech = _pick(plan, lambda unit: unit.is_mech, "There are no mechs.")
    parts = [Choice(key, capital(name), SEVERITIES[mech.failures.get(key, 0)]) for key, name in COMPONENTS.items()]
    component = plan.choose("component", "Component", parts)
    plan.verb = "Set"
    plan.then(
        SetFailure(
            mech.id, component, SEVERITIES.index(plan.choose("state", "It is", named(*SEVERITIES), default=True))
        )
    )


class SetFailure(Step, tag="set_failure"):
    unit: str
    component: str
    level: int

    def run(self, play: Play) -> None:
        mech = play[self.unit]
        mech.failures = {key: level for key, level in (mech.failures | {self.component: self.level}).items() if level}
        mech.dead_system = "" if self.component == "aux" else mech.dead_system
        play.tell("edited", f"The GM rules {mech.name}'s {COMPONENTS[self.component]} {SEVERITIES[self.level]}.", mech)


@action("add a condition", "free", section=TOOLS)
def add_condition(plan: Plan) -> None:
    """For a number of rounds, or with 0 until it is removed."""
    unit = _pick(plan, lambda unit: unit.up)
    name = plan.choose("condition", "Condition", named(*CONDITIONS))
    rounds = plan.number("rounds", "Rounds", 0, 100, 0)
    dice = typed_damage(plan, "1d6")[0] if name in ONGOING else Formula()
    plan.note(TRAITS[name].text)
    plan.verb = "Add"
    plan.then(Afflict(unit.id, Effect(name, dice=dice), Formula(bonus=rounds) if rounds else None))


@action("remove a condition", "free", section=TOOLS)
def remove_condition(plan: Plan) -> None:
    """End a condition or a timed effect now."""

    def shown(unit: Unit) -> list[str]:
        return list(dict.fromkeys(effect.name for effect in unit.effects if not TRAITS[effect.name].quiet))

    unit = _pick(plan, shown, "Nobody has a condition.")
    plan.verb = "Remove"
    plan.then(Lift(unit.id, plan.choose("condition", "Condition", named(*shown(unit)), default=True)))


@action("seat an operator", "free", section=TOOLS)
def seat_operator(plan: Plan) -> None:
    """Put someone on foot straight into a mech of their side."""
    fight = plan.fight

    def open_to(person: Unit) -> list[Unit]:
        return [u for u in fight.on_map() if u.is_mech and u.side == person.side and not roster.why_no_room(fight, u)]

    person = _pick(
        plan, lambda u: u.on_map and u.sheet.kind == "operator" and open_to(u), "Nobody on foot has a mech to enter."
    )
    plan.then(Embark(person.id, plan.pick_unit("mech", "Into", open_to(person), default=True).id))


@action("lock a mech", "free", section=TOOLS)
def lock(plan: Plan) -> None:
    """A locked mech must be hacked before anyone boards it."""
    mech = _pick(plan, lambda unit: unit.is_mech, "There are no mechs.")
    plan.verb = "Unlock" if mech.locked else "Lock"
    plan.then(Lock(mech.id, not mech.locked))


@action("remove a combatant", "free", section=TOOLS)
def remove(plan: Plan) -> None:
    """Take it out of the encounter, with everyone aboard."""
    plan.verb = "Remove"
    plan.then(Remove(_pick(plan).id))


class Remove(Step, tag="remove"):
    unit: str

    def run(self, play: Play) -> None:
        fight, unit = play.fight, play[self.unit]
        play.tell("removed", f"{unit.name} leaves the encounter.", unit)
        for gone in (unit, *fight.crew(unit), *fight.cargo(unit)):
            gone.fate, gone.effects = "removed", []
        if turn := fight.turn_of(unit):
            turn.over = True
