"""Where an area goes, and whom it catches."""

from rulesets.kit.errors import Refused
from rulesets.kit.squares import Box, Square
from rulesets.starfinder.combat import knowledge, space
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.state import Unit
from rulesets.starfinder.combat.stating import MAX_RANGE, SetCaught

ORDINALS = ("", "Second", "Third", "Fourth", "Fifth", "Sixth")


def numbered(name: str, number: int) -> str:
    """The name of a pick, for one of an action's several attacks."""
    return f"{name}{number + 1}" if number else name


def show_area(plan: Plan, shape: str, aim: Square, feet: int, height: int = 0) -> list[Unit]:
    """Draw an area, and name those in it whom this seat knows of."""
    fight = plan.fight
    covered = space.area(fight, plan.unit, shape, aim, feet)[1]
    caught = space.caught(fight, plan.unit, covered, feet, height if shape == "burst" else None)
    known = [unit for unit in caught if knowledge.sees(fight, plan.audience, unit)]
    if not fight.mapped and shape != "burst" and space.distance(fight, plan.unit, caught[0]) > feet:
        raise Refused(f"{caught[0].name} is beyond its {feet} ft.")
    plan.overlay.squares = [*plan.overlay.squares, *(square for square in covered if square not in plan.fog)]
    plan.overlay.marked = [*plan.overlay.marked, *(space.box(fight, unit) for unit in known)]
    names = (unit.name + " (friendly)" * (unit.side == plan.unit.side) for unit in known)
    plan.note(f"Catches {', '.join(names) or 'nobody you can see'}.")
    return known


def _name_the_caught(plan: Plan, number: int, longest: int = MAX_RANGE) -> Square:
    """With no map, the attacker aims an area at someone and says who else is in it."""
    fight, exposed = plan.fight, [other for other in plan.others if space.can_be_hurt(other)]

    def why_not(other: Unit) -> str:
        return f"That is beyond the longest range of {longest} ft." * (
            space.distance(fight, plan.unit, other) > longest
        )

    first = plan.pick_unit(numbered("target", number), "Aimed at", plan.foes, why_not)
    also = (
        o
        for o in exposed
        if o is not first and plan.toggle(f"{numbered('also', number)}-{o.id}", f"Also catches {o.name}")
    )
    fight.caught = (first.id, *(other.id for other in also))
    plan.then(SetCaught(fight.caught))
    return 0, 0


def pick_direction(plan: Plan, number: int = 0) -> Square:
    if not plan.fight.mapped:
        return _name_the_caught(plan, number)
    toward = plan.pick_square(numbered("toward", number), f"{ORDINALS[number]} direction".strip().capitalize())
    plan.require("Aim outside your own space." if Box(*toward).overlaps(space.box(plan.fight, plan.unit)) else "")
    return toward


def pick_point(plan: Plan, longest: int, number: int = 0) -> Square:
    if not plan.fight.mapped:
        return _name_the_caught(plan, number, longest)
    point = plan.pick_square(numbered("point", number), f"{ORDINALS[number]} point".strip().capitalize(), point=True)
    plan.require("That is under fog." if plan.fog and not plan.fight.board.shows(point) else "")
    feet = space.distance_to_point(plan.fight, plan.unit, point)
    plan.require(f"That is {feet} ft away, beyond the longest range of {longest} ft." if feet > longest else "")
    plan.require("" if space.reaches_point(plan.fight, plan.unit, point) else "No line of effect to that point.")
    return point
