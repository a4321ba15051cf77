"""Ships becoming one robot, and the robot becoming ships."""

from collections.abc import Iterable, Sequence

from rulesets.gattai.combat import courses, damage, figures, shields
from rulesets.gattai.combat.flight import DOCKED
from rulesets.gattai.combat.play import Play, Step
from rulesets.gattai.combat.space import free_hex
from rulesets.gattai.combat.state import CAPTAIN, GUNNER, PILOT, SCIENCE, Effect, Fight, Ship, Tally
from rulesets.gattai.sheet import SYSTEMS
from rulesets.kit.hexes import Hex, distance

STATIONS = {"torso": CAPTAIN, "arm": GUNNER, "leg": PILOT}
MAX_HANDS = 2
GLITCH_DC = 5


def form_for(fight: Fight, ship: Ship) -> Ship | None:
    """A combined form of its team that waits off the board."""
    waiting = (it for it in fight.units.values() if it.is_form and not (it.parts or it.removed))
    return next((it for it in waiting if (it.side, it.sheet.team) == (ship.side, ship.sheet.team)), None)


def housings_needed(form: Ship, ship: Ship) -> int:
    return len(form.sheet.layout) - 1 if ship.sheet.part == "torso" else 1


def line_up(form: Ship, ships: Iterable[Ship]) -> list[Ship]:
    """One of `ships` for each place in the form's layout, or none at all if a place stays empty."""
    team = (it for it in ships if (it.side, it.sheet.team) == (form.side, form.sheet.team))
    spare, chosen = [it for it in team if it.up and it.sheet.housings >= housings_needed(form, it)], []
    for part in form.sheet.layout:
        if not (ship := next((it for it in spare if it.sheet.part == part), None)):
            return []
        spare.remove(ship)
        chosen.append(ship)
    return chosen


def team_of(fight: Fight, ship: Ship) -> list[Ship]:
    """The ships that it would combine with, itself among them. Those that are ready count first."""
    form = form_for(fight, ship)
    ships = sorted(fight.on_board(), key=lambda it: (it is not ship, not it.effect(DOCKED)))
    team = line_up(form, ships) if form else []
    return team if any(it is ship for it in team) else []


def transform_dc(fight: Fight, ship: Ship) -> int:
    return figures.dc(fight, 10, ship) + GLITCH_DC * figures.glitches(ship)


def meeting_places(fight: Fight, team: Sequence[Ship]) -> list[Hex]:
    """The hexes that the whole team can still end this round in, the handiest first."""
    reaches = (
        {ship.at} if ship.tally.moved else set(courses.chart(fight, ship, figures.leeway(ship), docking=True))
        for ship in team
    )
    return sorted(set.intersection(*reaches), key=lambda it: (sum(distance(ship.at, it) for ship in team), it))


def set_humanoid(fight: Fight, ship: Ship, humanoid: bool) -> None:
    hands = min(MAX_HANDS, ship.sheet.layout.count("arm")) if ship.is_form else MAX_HANDS
    ship.humanoid, ship.formed, ship.hands = humanoid, fight.round or 0, [""] * hands * humanoid
    if ship.guard:
        shields.spread(ship, ship.sp)


def carry(sources: Sequence[Ship], ship: Ship) -> None:
    """Give `ship` the same share of its hull and shields as `sources` have, and their worst conditions."""
    left = sum(it.hp for it in sources)
    hp = max(bool(left), ship.sheet.hp * left // sum(it.sheet.hp for it in sources))
    most = sum(it.sheet.shields for it in sources)
    ship.damage = ship.sheet.hp - hp
    shields.spread(ship, ship.sheet.shields * sum(it.sp for it in sources) // most if most else ship.sheet.shields)
    ship.faults, ship.patched, ship.fixed, ship.patch_work = {}, {}, {}, {}
    for system in SYSTEMS:
        if level := max(it.faults.get(system, 0) for it in sources):
            ship.faults[system] = level
            ship.patched[system] = level - max(figures.lasting_severity(it, system) for it in sources)


def _replace_in_order(fight: Fight, old: Sequence[Ship], new: Sequence[Ship]) -> None:
    """The new take the last place that the old held."""
    gone = {ship.id for ship in old}
    for ids in (fight.order, fight.queue):
        if places := [index for index, key in enumerate(ids) if key in gone]:
            ids[places[-1] : places[-1] + 1] = [ship.id for ship in new]
            ids[:] = [key for key in ids if key not in gone]
    for missile in fight.missiles:
        if missile.target in gone:
            missile.target = new[0].id


def combine(play: Play, form: Ship, parts: Sequence[Ship]) -> None:
    fight, torso = play.fight, parts[0]
    for ship in parts:
        damage.take_hold(play, ship)
    form.at, form.facing, form.hidden = torso.at, torso.facing, all(ship.hidden for ship in parts)
    form.parts, form.tally = [ship.id for ship in parts], Tally(moved=True)
    form.helm_roll = max(ship.helm_roll or 0 for ship in parts)
    set_humanoid(fight, form, True)
    if not fight.rules.separate_damage:
        carry(parts, form)
    form.fate = damage.fate_of(form)
    for ship in parts:
        crew = fight.crew(ship)
        ship.inside, ship.effects = form.id, []
        set_humanoid(fight, ship, False)
        for member in crew:
            moves = {PILOT: STATIONS[ship.sheet.part], CAPTAIN: SCIENCE}
            member.home_role, member.role = member.role, moves.get(member.role, member.role)
            if fight.rules.fresh_actions:
                member.taken = []
    _replace_in_order(fight, parts, [form])
    names = ", ".join(ship.name for ship in parts[:-1])
    play.tell("combined", f"Gattai! {names} and {parts[-1].name} combine into {form.name}.", form)


def separate(play: Play, form: Ship) -> None:
    fight, parts = play.fight, [play[key] for key in form.parts]
    damage.take_hold(play, form)
    play.tell("separated", f"{form.name} separates into its ships.", form)
    for member in fight.crew(form):
        member.role, member.home_role = member.home_role or member.role, ""
    form.parts, form.effects = [], []
    set_humanoid(fight, form, False)
    for ship in parts:
        ship.at = free_hex(fight, ship, form.at)
        ship.inside, ship.facing, ship.hidden, ship.helm_roll = "", form.facing, form.hidden, form.helm_roll
        ship.tally = Tally(moved=form.tally.moved)
        if not fight.rules.separate_damage:
            carry([form], ship)
        ship.fate = damage.fate_of(ship)
    _replace_in_order(fight, [form], parts)


class Dock(Step, tag="dock"):
    """A ship has passed its Gattai Transform. The last of its team to do so in that hex completes the robot."""

    ship: str

    def run(self, play: Play) -> None:
        fight, ship = play.fight, play[self.ship]
        if not (ship.up and (form := form_for(fight, ship))):
            return
        ship.drop(DOCKED)
        ship.effects.append(Effect(DOCKED, rounds=0 if fight.rules.passes_hold else 1))
        ready = [it for it in fight.on_board() if it.at == ship.at and it.effect(DOCKED)]
        if parts := line_up(form, ready):
            combine(play, form, parts)
        else:
            play.tell("docked", f"{ship.name} is ready to combine: {len(ready)} of {len(form.sheet.layout)}.", ship)


class Glitch(Step, tag="glitch"):
    ship: str

    def run(self, play: Play) -> None:
        damage.critical(play, play[self.ship], 0, "engines" * play.fight.rules.glitch_hits_engines)


class Separate(Step, tag="separate"):
    ship: str

    def run(self, play: Play) -> None:
        if play[self.ship].parts:
            separate(play, play[self.ship])


class Transform(Step, tag="transform"):
    ship: str
    humanoid: bool

    def run(self, play: Play) -> None:
        ship = play[self.ship]
        set_humanoid(play.fight, ship, self.humanoid)
        deed = "unfolds into its Gladiator form" if self.humanoid else "folds back into a ship"
        play.tell("transformed", f"{ship.name} {deed}.", ship)
