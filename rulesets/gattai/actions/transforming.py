"""The stunts that change a ship's form."""

from rulesets.gattai.actions.helm import stunt
from rulesets.gattai.actions.plotting import as_pick, plot
from rulesets.gattai.combat import combining, figures
from rulesets.gattai.combat.combining import Dock, Glitch, Separate, Transform
from rulesets.gattai.combat.flight import DOCKED, Move
from rulesets.gattai.combat.plan import Plan
from rulesets.gattai.combat.play import Step


def _roll_to_transform(plan: Plan, move: Move, change: Step) -> None:
    ship, glitches = plan.ship, figures.glitches(plan.ship)
    if glitches:
        plan.note(f"Glitching systems add {combining.GLITCH_DC * glitches} to the DC. A failure by 5 brings another.")
    blunder = [move, Glitch(ship.id)] if glitches else None
    plan.attempt(combining.transform_dc(plan.fight, ship), [move, change], [move], blunder)


def gattai_transform(plan: Plan) -> None:
    """Fly to your teammates' hex and roll. When every ship has passed there, you combine."""
    fight, ship = plan.fight, plan.ship
    if not (form := combining.form_for(fight, ship)):
        return plan.require("Its team's combined form is not in this encounter.")
    needed = combining.housings_needed(form, ship)
    plan.require(f"It has {ship.sheet.housings} of {needed} Gattai housings." * (ship.sheet.housings < needed))
    team = combining.team_of(fight, ship)
    plan.require("" if team else f"{form.name} needs a working ship for each part: {', '.join(form.sheet.layout)}.")
    meet = combining.meeting_places(fight, team) if plan.explaining else []
    if meet:
        plan.suggest("to", as_pick(meet[0]))
    if missed := [it.name for it in team if it.tally.moved and not it.effect(DOCKED)]:
        plan.note(f"{missed[0]} has moved without passing, so the team cannot combine this round.")
    elif plan.explaining:
        plan.note(
            "The whole team can reach the outlined hexes." if meet else "No hex is in the whole team's reach yet."
        )
    _roll_to_transform(plan, plot(plan, figures.leeway(ship), meet=meet), Dock(ship.id))


def separate(plan: Plan) -> None:
    """Become ships again, in and around this hex. Each takes its share of the damage, and all of the conditions."""
    if plan.fight.rules.separating_check:
        plan.attempt(combining.transform_dc(plan.fight, plan.ship), [Separate(plan.ship.id)])
    else:
        plan.then(Separate(plan.ship.id))


def transform(plan: Plan) -> None:
    """Move, and change between ship and Gladiator. The Gladiator has -2 speed, +1 Piloting and two hands, and fires
    into any arc but aft."""
    ship = plan.ship
    plan.require("" if ship.sheet.gladiator else "It has no housing of its own for the solo form.")
    plan.suggest("to", as_pick(ship.at))
    move, change = plot(plan, figures.leeway(ship)), Transform(ship.id, not ship.humanoid)
    if ship.humanoid or plan.fight.rules.free_transform:
        plan.then(move, change)
    else:
        _roll_to_transform(plan, move, change)


GATTAI = stunt("Gattai Transform", gattai_transform, group="Form")
SEPARATE = stunt("Separate", separate, group="Form")
TRANSFORM = stunt("Transform", transform, group="Form")
