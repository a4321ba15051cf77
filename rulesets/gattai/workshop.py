"""Gattai Gladiators between fights: characters, ships, foes and the demo."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec import Struct

from rulesets.gattai import repairs, stock
from rulesets.gattai.building import design, parts
from rulesets.gattai.building.build import Build
from rulesets.gattai.building.crews import Character
from rulesets.gattai.building.design import Design, as_design
from rulesets.gattai.building.foes import Foe
from rulesets.gattai.building.problems import Fleet, problems
from rulesets.gattai.building.statblock import statblock
from rulesets.gattai.building.workbench import Workbench
from rulesets.gattai.demo import demo
from rulesets.gattai.settings import HouseRules, Setup
from rulesets.gattai.sheet import Sheet
from rulesets.kit.bench import Bench, read_change
from rulesets.kit.contract import Card, Data, Demo, Imported, Party
from rulesets.kit.dice import Dice
from rulesets.kit.downtime import Job, Machine, Work
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import as_data, capital
from rulesets.kit.statblocks import StatBlock


def _data(figures: object) -> Data:
    return dict(as_data(figures))


def _by_key(items: Iterable[Struct]) -> dict[str, Data]:
    return {data["name"].lower().replace(" ", "-"): data for data in map(_data, items)}


def _homebrew(stored: Sequence[Data]) -> list[parts.AnyPart]:
    return msgspec.convert(stored, list[parts.AnyPart])


def _fleet(party: Party | None) -> Fleet | None:
    if not party:
        return None
    sketches = (data for data in party.designs if data not in party.in_service)
    return Fleet([as_design(it) for it in (*party.in_service, *sketches)], msgspec.convert(party.settings, HouseRules))


def _details(sheet: Sheet) -> tuple[str, ...]:
    figures = f"{sheet.hp} HP, {sheet.shields} SP, speed {sheet.speed}, {sheet.maneuverability} maneuverability"
    return figures, *(f"{weapon.name}: {weapon.text}" for weapon in sheet.weapons)


class GattaiWorkshop:
    currency = "credits"
    imports = ""
    character_form: type[Struct] = Character
    settings_form: type[Struct] = HouseRules
    setup_form: type[Struct] = Setup
    foe_forms: Mapping[str, type[Struct]] = {"foe": Foe}
    component_forms: Mapping[str, type[Struct]] = parts.FORMS

    def ready_characters(self) -> Mapping[str, Data]:
        return _by_key(stock.CHARACTERS)

    def stock_designs(self) -> Mapping[str, Data]:
        return _by_key(stock.DESIGNS)

    def stock_foes(self) -> Mapping[str, Data]:
        return _by_key(stock.FOES)

    def read_design(self, content: bytes, homebrew: Sequence[Data] = ()) -> Data:
        return _data(design.read_design(content, _homebrew(homebrew)))

    def card(self, kind: str, data: Data) -> Card:
        if kind == "character":
            skills = msgspec.convert(data, Character).skills
            bonuses = ", ".join(f"{capital(skill)} {bonus:+}" for skill, bonus in skills.bonuses.items())
            summary = f"Level {skills.level}, Piloting {skills.bonuses['piloting']:+}"
            return Card(data["name"], summary, details=(bonuses, f"{skills.hp} HP, {skills.resolve} RP"))
        if kind != "design":
            sheet = msgspec.convert(data, Foe).sheet
            return Card(sheet.name, sheet.summary, details=_details(sheet))
        build = Build(as_design(data))
        seats, faults = 0 if build.design.combined else build.frame.seats, tuple(it.detail for it in problems(build))
        return Card(build.design.name, build.sheet.summary, seats, faults, _details(build.sheet))

    def statblock(self, data: Data) -> StatBlock:
        return statblock(Build(as_design(data)))

    def statblock_json(self, data: Data) -> Data:
        build = Build(as_design(data))
        return _data(build.sheet) | {"problems": as_data(problems(build))}

    def blank_design(self) -> Data:
        return _data(Design(name="New ship", frame="Light freighter", core="Arcus Light", thrusters="S8"))

    def workbench(self, data: Data, party: Party | None) -> Bench:
        return Workbench(as_design(data), _fleet(party), _homebrew(party.homebrew if party else ())).bench()

    def edit(self, data: Data, change: Data, homebrew: Sequence[Data]) -> Data:
        return _data(design.changed(as_design(data), read_change(change), _homebrew(homebrew)))

    def design_problems(self, data: Data, party: Party | None) -> list[str]:
        return [problem.detail for problem in problems(Build(as_design(data)), _fleet(party))]

    def catalogue(self, form: str) -> Mapping[str, Data]:
        return {part.name: _data(part) for part in parts.CATALOGUE if type(part) is parts.FORMS[form]}

    def check_component(self, data: Data) -> None:
        design.check_part(_homebrew([data])[0])

    def with_homebrew(self, data: Data, homebrew: Sequence[Data], withdrawn: Data | None = None) -> Data:
        gone = _homebrew([withdrawn])[0] if withdrawn else None
        return _data(design.with_homebrew(as_design(data), _homebrew(homebrew), gone))

    def with_renamed(self, data: Data, old: Data, new: Data) -> Data:
        return _data(design.with_renamed(as_design(data), *_homebrew([old, new])))

    def read_import(self, content: bytes) -> Imported:
        raise Unreadable("Gattai Gladiators reads no other program's files.")

    def needs_refit(self, machine: Machine) -> bool:
        return repairs.needs_refit(machine)

    def jobs(self, machine: Machine, funds: int) -> list[Job]:
        return repairs.jobs(machine)

    def do_job(self, machine: Machine, job: str, crew: Sequence[Data], funds: int, dice: Dice) -> Work:
        return repairs.do_job(machine, job)

    def rest(self, condition: Data, minutes: int) -> Data:
        """Time mends nothing that a ship carries out of a fight."""
        return condition

    def condition_report(self, machine: Machine) -> list[str]:
        return repairs.report(machine)

    def demo(self) -> Demo:
        return demo()
