"""Moving: the route, its cost, and the actions that follow one."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from rulesets.kit.errors import Refused
from rulesets.kit.forms import Choice
from rulesets.kit.paths import Ground, eighth_turns
from rulesets.kit.rolls import terms
from rulesets.kit.squares import Box, Square, measure, straight
from rulesets.starfinder.actions import declaring
from rulesets.starfinder.combat import figures, space
from rulesets.starfinder.combat.effects import Afflict, Lift, until_next_turn
from rulesets.starfinder.combat.menu import MOVEMENT, action, always
from rulesets.starfinder.combat.movement import Walk
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.play import Play, Say, Step
from rulesets.starfinder.combat.state import Effect, Unit
from rulesets.starfinder.combat.strikes import Strike
from rulesets.starfinder.combat.traits import flagged
from rulesets.starfinder.combat.turns import hover_check

MAX_HEIGHT = 1000
VERBS = {"land": "moves", "fly": "flies", "swim": "swims", "hover": "glides"}


def pick_gait(plan: Plan, *, crawling: bool = False) -> tuple[str, int]:
    """The kind of movement, and its speed."""
    unit = plan.unit
    plan.require(f"{unit.name} is {held}." if (held := flagged(unit, "rooted")) else "")
    plan.require(f"{unit.name} is prone: stand up or crawl." if unit.effect("prone") and not crawling else "")
    usable = {
        mode: feet
        for mode, feet in figures.speeds(unit).items()
        if (unit.elevation <= 0 or mode == "fly") and (unit.elevation >= 0 or mode == "swim")
        if mode != "swim" or plan.fight.board.terrain("water")
    }
    choices = [Choice(mode, mode.title(), f"{feet} ft") for mode, feet in usable.items()]
    mode = plan.choose("gait", "Speed", choices, default=True, nothing=f"{unit.name} has no speed to move with.")
    return mode, usable[mode]


def ground_for(plan: Plan, mode: str, blockers: Sequence[Unit]) -> Ground:
    board = plan.fight.board
    slowed = mode == "land" and not flagged(plan.unit, "sure-footed")
    difficult = board.terrain("difficult", "cover") if slowed else frozenset()
    return Ground(
        board.size,
        space.span(plan.fight, plan.unit),
        board.barriers,
        [space.box(plan.fight, other) for other in blockers],
        difficult | (board.terrain("water") if mode == "land" else frozenset()),
        board.terrain("water") if mode == "swim" else None,
    )


def route(
    plan: Plan,
    mode: str,
    feet: int,
    *,
    in_a_line: bool = False,
    ceiling: int = MAX_HEIGHT,
    leaps: bool = False,
    passes: Sequence[Unit] = (),
    safe: int = 0,
) -> Walk:
    """Ask where to, and find the way. Only what this seat knows of can be in it."""
    fight, unit = plan.fight, plan.unit
    goal = plan.pick_square("to", "Destination", span=space.span(fight, unit))
    elevation = _pick_elevation(plan, mode, goal, ceiling)
    highest = replace(unit, elevation=max(unit.elevation, elevation, ceiling * leaps))
    ground = ground_for(plan, mode, [o for o in plan.others if space.bars(fight, highest, o) and o not in passes])
    if other := space.occupant(fight, unit, goal, plan.others):
        raise Refused(f"{other.name} is in the way there.")
    plan.require("Pick somewhere else to go." if (goal, elevation) == (unit.at, unit.elevation) else "")
    allowed = fight.board.squares(feet)
    path = straight(unit.at, goal) if in_a_line else ground.route(unit.at, goal, 2 * allowed + 10)
    if path is None:
        far = measure(goal[0] - unit.at[0], goal[1] - unit.at[1]) > allowed
        raise Refused(
            f"That is farther than {allowed * fight.board.scale} ft." if far else "There is no way through to there."
        )
    show_path(plan, path)
    plan.require(why_not_straight(unit.at, path, ground) if in_a_line else "")
    climb = (elevation - unit.elevation) // fight.board.scale
    cost = measure(ground.cost(unit.at, path), climb) * fight.board.scale
    if mode == "fly":
        turns = 0 if in_a_line or unit.sheet.maneuverability == "perfect" else eighth_turns(unit.at, path)
        cost += max(0, elevation - unit.elevation) + 5 * turns
    limit = allowed * fight.board.scale
    plan.require(f"That way costs {cost} ft; the limit is {limit} ft." if cost > limit else "")
    plan.note(f"{cost} ft of {limit} ft.")
    plan.title = f"{plan.action.label} to {goal[0]},{goal[1]}"
    height = f", {abs(elevation)} ft {'up' if elevation > 0 else 'down'}" * bool(elevation)
    manner = "" if plan.action.name == "move" else f" ({plan.action.name})"
    text = f"{unit.name} {VERBS[mode]} {cost} ft{height}{manner}."
    # Rising or sinking on the spot still leaves a square.
    walk = Walk(unit.id, tuple(path) or (unit.at,), elevation, safe, text=text)
    declaring.warn_of_reactions(plan, [unit.at, *walk.path[:-1]][safe:])
    return walk if leaps else replace(walk, gait=mode, speed=figures.speeds(unit)[mode])


def _pick_elevation(plan: Plan, mode: str, goal: Square, ceiling: int) -> int:
    fight, unit = plan.fight, plan.unit
    if mode == "fly":
        feet = plan.number("height", "Height in feet", 0, ceiling, min(unit.elevation, ceiling))
    elif mode == "swim":
        depth = space.water_depth(fight, space.box(fight, unit, goal))
        feet = -plan.number("depth", "Depth in feet", 0, depth, min(-unit.elevation, depth))
    else:
        return 0
    return int(feet / fight.board.scale) * fight.board.scale


def why_not_straight(start: Square, path: Sequence[Square], ground: Ground) -> str:
    if not all(ground.can_step(here, there) for here, there in pairwise([start, *path])):
        return "The straight line there is blocked."
    return "Not across difficult terrain." if any(map(ground.is_difficult, path)) else ""


def show_path(plan: Plan, path: Sequence[Square]) -> None:
    span = space.span(plan.fight, plan.unit)
    plan.overlay.line = [Box(*square, span).centre for square in (plan.unit.at, *path)]


def _require_vigour(plan: Plan) -> None:
    for flag in ("no running", "blind"):
        plan.require(f"{plan.unit.name} is {condition}." if (condition := flagged(plan.unit, flag)) else "")


@action("move", "move", section=MOVEMENT, when=always, moves=1)
def move(plan: Plan) -> None:
    """Up to your speed. Leaving a square that a foe threatens provokes."""
    plan.then(route(plan, *pick_gait(plan)))


@action("guarded step", "move", section=MOVEMENT, when=always, moves=1)
def guarded_step(plan: Plan) -> None:
    """A short step that provokes nobody: 10 ft for a mech, 5 ft for anyone else."""
    mode, speed = pick_gait(plan)
    plan.then(route(plan, mode, min(speed, 10 if plan.unit.is_mech else 5), safe=2))


@action("charge", "full", section=MOVEMENT, when=always, moves=2)
def charge(plan: Plan) -> None:
    """Up to twice your speed in a straight line, then one melee attack at -2. You take -2 AC until your next turn."""
    fight, unit = plan.fight, plan.unit
    _require_vigour(plan)
    mode, speed = pick_gait(plan)
    ground = ground_for(plan, mode, [o for o in plan.others if o.up and not space.rise(fight, unit, o)])
    weapons = [weapon for weapon in figures.weapons(unit) if weapon.melee]
    plan.require("" if weapons else "A charge needs a melee weapon.")

    @cache
    def run_up(foe_id: str, reach: int) -> tuple[list[Square], str]:
        foe = fight.units[foe_id]
        goal, span = space.box(fight, foe), space.span(fight, unit)
        x, y = (min(max(own, its - span + 1), its + goal.span - 1) for own, its in zip(unit.at, foe.at, strict=True))
        line = straight(unit.at, (x, y))
        steps = next(
            (n for n, at in enumerate([unit.at, *line]) if space.in_reach(fight, replace(unit, at=at), foe, reach)), 0
        )
        path = line[:steps]
        feet = ground.cost(unit.at, path) * fight.board.scale
        if not 10 <= feet <= 2 * speed:
            return path, f"A charge at {foe.name} must cover 10 to {2 * speed} ft."
        sighted = space.line_of_effect(fight, unit, foe) and not space.occupant(fight, unit, path[-1], plan.others)
        return path, why_not_straight(unit.at, path, ground) or (
            "" if sighted else "The straight line there is blocked."
        )

    def why_not(foe: Unit) -> str:
        return min(figures.why_not_ready(unit, weapon) or run_up(foe.id, weapon.reach)[1] for weapon in weapons)

    target = plan.pick_unit("target", "Target", plan.foes(), why_not, nothing="Nobody can be charged from here.")
    chosen = declaring.pick_weapon(
        plan, "weapon", "With", weapons, lambda w: figures.why_not_ready(unit, w) or run_up(target.id, w.reach)[1]
    )
    weapon, path = declaring.take_up(plan, chosen), run_up(target.id, chosen.reach)[0]
    show_path(plan, path)
    plan.overlay.ghost, plan.title = space.box(fight, unit, path[-1]), f"Charge at {target.name}"
    declaring.warn_of_reactions(plan, [unit.at, *path[:-1]])
    attack = declaring.declare(plan, weapon, terms(("charge", -2)))
    declaring.preview(plan, attack, target, at=path[-1])
    plan.then(
        Say("moved", f"{unit.name} charges {target.name}.", unit.id),
        Afflict(unit.id, Effect("charging", until_next_turn(unit))),
        Walk(unit.id, tuple(path), gait=mode, speed=speed),
        Strike(attack, target.id),
    )
    declaring.conclude(plan, weapon)
    plan.verb = "Charge"


@action("run", "full", section=MOVEMENT, when=always, moves=2)
def run(plan: Plan) -> None:
    """Up to four times your speed in a straight line. You are flat-footed until your next turn."""
    _require_vigour(plan)
    mode, speed = pick_gait(plan)
    walk = route(plan, mode, 4 * speed, in_a_line=True)
    plan.then(Afflict(plan.unit.id, Effect("flat-footed", until_next_turn(plan.unit))), walk)


@action("withdraw", "full", section=MOVEMENT, when=always, moves=2)
def withdraw(plan: Plan) -> None:
    """Up to twice your speed. Leaving your first square does not provoke."""
    plan.require(f"{plan.unit.name} is blinded." if flagged(plan.unit, "blind") else "")
    mode, speed = pick_gait(plan)
    plan.then(route(plan, mode, 2 * speed, safe=1))


@action("stand up", "move", section=MOVEMENT, when=lambda fight, unit: unit.effect("prone"))
def stand_up(plan: Plan) -> None:
    """Stop being prone. This does not count as movement."""
    plan.then(Lift(plan.unit.id, "prone"))


@action("crawl", "move", section=MOVEMENT, when=lambda fight, unit: unit.effect("prone"), moves=1)
def crawl(plan: Plan) -> None:
    """One square, staying prone. It provokes."""
    plan.then(replace(route(plan, pick_gait(plan, crawling=True)[0], 5), crawling=True))


@action(
    "hover", "move", section=MOVEMENT, when=lambda fight, unit: unit.elevation > 0 and "fly" in figures.speeds(unit)
)
def hover(plan: Plan) -> None:
    """Stay aloft without moving: Acrobatics DC 15, automatic with perfect maneuverability or 5 ranks."""
    fight, unit = plan.fight, plan.unit
    plan.require("A clumsy flier cannot hover." if unit.sheet.maneuverability == "clumsy" else "")
    plan.then(Hover(unit.id), *hover_check(fight, unit, [fight.units[key] for key in plan.operators]))


class Hover(Step, tag="hover"):
    unit: str

    def run(self, play: Play) -> None:
        if turn := play.fight.turn_of(play[self.unit]):
            turn.stayed_aloft = True
        play.tell("hovered", f"{play[self.unit].name} holds its height.", play[self.unit])
