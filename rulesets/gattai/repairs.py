"""What a ship carries from one fight to the next, and the hangar work that mends it."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rulesets.gattai.building.build import Build
from rulesets.gattai.building.design import as_design
from rulesets.gattai.sheet import SEVERITIES, Sheet
from rulesets.kit.downtime import Job, Machine, Work
from rulesets.kit.errors import Refused
from rulesets.kit.events import Event
from rulesets.kit.reading import as_data, capital


class Condition(Struct, frozen=True):
    """Shields recharge and launchers reload between fights, and patches lapse."""

    version: int = 1
    damage: int = 0
    faults: dict[str, int] = {}


def _read(machine: Machine) -> tuple[Sheet, Condition]:
    return Build(as_design(machine.built)).sheet, msgspec.convert(machine.condition, Condition)


def needs_refit(machine: Machine) -> bool:
    return machine.drawn != machine.built


def report(machine: Machine) -> list[str]:
    sheet, condition = _read(machine)
    fate = "Destroyed" if condition.damage > 2 * sheet.hp else "Disabled" * (condition.damage >= sheet.hp)
    faults = (f"{capital(system)} {SEVERITIES[level]}" for system, level in condition.faults.items())
    return [
        f"{max(0, sheet.hp - condition.damage)}/{sheet.hp} HP",
        f"{sheet.shields} SP",
        *[fate] * bool(fate),
        *faults,
    ]


def _repairs(machine: Machine) -> Iterator[tuple[Job, Condition]]:
    """Each with the condition that it leaves."""
    sheet, condition = _read(machine)
    lost, step = min(condition.damage, sheet.hp), sheet.critical_threshold

    def job(key: str, label: str, detail: str) -> Job:
        return Job(key, label, detail, needs_worker=False, for_gm=True)

    if lost or condition.faults:
        yield job("all", "Repair everything", "As good as new."), Condition()
    if lost and condition.faults:
        yield job("hull", "Repair the hull", f"All {lost} lost Hull Points."), replace(condition, damage=0)
    if lost > step:
        yield job("plating", f"Repair {step} HP", "A fifth of the hull."), replace(condition, damage=lost - step)
    for system, level in condition.faults.items():
        others = {key: value for key, value in condition.faults.items() if key != system}
        yield job(system, f"Repair the {system}", f"Now {SEVERITIES[level]}."), replace(condition, faults=others)


def jobs(machine: Machine) -> list[Job]:
    refit = Job("refit", "Refit", "Rebuild it to the design as it is now drawn. Damage stays.", needs_worker=False)
    return [*(job for job, _ in _repairs(machine)), *[refit] * needs_refit(machine)]


def do_job(machine: Machine, key: str) -> Work:
    name = machine.drawn["name"]
    if key == "refit" and needs_refit(machine):
        return Work(replace(machine, built=machine.drawn), [Event("refit", f"{name} is refitted.")])
    for job, after in _repairs(machine):
        if job.key == key:
            told = Event("repair", f"The GM repairs {job.label.removeprefix('Repair ')} on {name}.")
            return Work(replace(machine, condition=as_data(after)), [told])
    raise Refused(f"{name} does not need that now.")
