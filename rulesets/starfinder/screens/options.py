"""A seat's menu and its forms. Both run the same plans that `apply` runs."""

from collections.abc import Mapping
from itertools import groupby

from msgspec.structs import replace

from rulesets.kit.contract import Button, Draft, Group, Seat
from rulesets.kit.errors import Refused
from rulesets.kit.plans import withdrawn
from rulesets.starfinder.building.statblock import damage_text
from rulesets.starfinder.combat import acting, figures, menu
from rulesets.starfinder.combat.menu import MOVEMENT, SYSTEMS, TACTICS, TOOLS, WEAPONS, Entry
from rulesets.starfinder.combat.state import Fight, Unit
from rulesets.starfinder.screens.survey import Survey
from rulesets.starfinder.sheet import capital

SECTIONS = (WEAPONS, MOVEMENT, SYSTEMS, TACTICS)


def _heading(unit: Unit, entry: Entry) -> tuple[str, str, str]:
    if mounted := unit.mounted(entry.part):
        weapon = figures.weapon_now(unit, mounted)
        distance = f"reach {weapon.reach} ft" if weapon.melee else f"{weapon.range} ft"
        ammunition = f" · {figures.shots(unit, weapon)}/{weapon.capacity} shots" * bool(weapon.capacity)
        return WEAPONS, weapon.title, f"{damage_text(unit.sheet, weapon)} · {distance}{ammunition}"
    if ability := next((ability for ability in unit.sheet.areas if ability.id == entry.part), None):
        return (
            WEAPONS,
            capital(ability.name),
            f"{ability.dice} {'&'.join(ability.types)} · {ability.size}-ft {ability.shape}",
        )
    system = unit.system(entry.part)
    return entry.action.section, capital(system.name) if system else "", ""


def groups(survey: Survey, seat: Seat) -> tuple[Group, ...]:
    fight = survey.fight
    unit = fight.active if seat.is_gm else fight.body(fight.units[seat.key])
    found = []
    if unit and unit.on_map:
        listed = [(_heading(unit, entry), entry) for entry in menu.entries(fight, unit)]
        listed.sort(key=lambda pair: (SECTIONS.index(pair[0][0]), not pair[0][1], not pair[1].action.when))
        for ((section, title, detail), _), run in groupby(listed, key=lambda pair: (pair[0], pair[1].part)):
            listing = tuple(survey.option(seat, entry) for _, entry in run)
            found.append(Group(section, title, detail, listing, folded=section == TACTICS))
    if seat.is_gm:
        tools = [
            Group(TOOLS, title, "", tuple(survey.option(seat, entry) for entry in run), folded=fight.round is not None)
            for title, run in groupby(menu.tools(fight), key=lambda entry: entry.action.group)
        ]
        found[:0] = [*tools, *_out_of_turn(survey, seat)]
    return tuple(found)


def _out_of_turn(survey: Survey, seat: Seat) -> list[Group]:
    """For the GM: what others may do during this turn."""
    fight, found = survey.fight, []
    for unit in fight.order():
        if unit is not fight.active and (unit.delaying or unit.effect("readied")):
            open_now = [e for e in menu.entries(fight, unit) if e.action.anytime or unit.effect("readied", e.key)]
            found.append(Group("Out of turn", unit.name, "", tuple(survey.option(seat, entry) for entry in open_now)))
    return found


def draft(fight: Fight, seat: Seat, key: str, picks: Mapping[str, str]) -> Draft:
    try:
        plan = acting.plan_for(fight, seat, key, picks, previewing=True)
    except Refused as refusal:
        return withdrawn(str(refusal))
    problem, incomplete = plan.try_out(plan.draw_up)
    fields = sorted(plan.fields, key=lambda field: (field.pinned, field.kind == "toggle", field.name == "defensively"))
    intent = plan.title
    if plan.title == plan.action.label and (weapon := plan.unit.mounted(plan.part)):
        intent += f": {weapon.name}"
    result = Draft(
        intent, plan.action.summary, fields, plan.notes, plan.overlay, intent, problem, incomplete, again=plan.again
    )
    if not problem:
        result.command = plan.command()
        verb = ("Propose" if plan.is_proposal else plan.verb) + f" · {plan.pp} PP" * bool(plan.pp)
        buttons = [Button(verb, result.command, primary=True)]
        if (
            plan.turn
            and plan.paid_with
            and not (plan.is_request or plan.is_proposal or plan.action.name == "improvise")
        ):
            label = f"{plan.verb}, then {'end turn' if seat.is_gm else 'done'}"
            buttons.append(Button(label, replace(result.command, then_done=True)))
        result.buttons = buttons
    return result
