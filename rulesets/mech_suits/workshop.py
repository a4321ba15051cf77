"""Mech suits between fights."""

import re
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from rulesets.kit.bench import Bench, read_change
from rulesets.kit.contract import Card, Data, Demo, Imported, Party
from rulesets.kit.dice import Dice
from rulesets.kit.downtime import Job, Machine, Work
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import by_key, fields_of
from rulesets.kit.skirmish.state import Setup
from rulesets.kit.statblocks import StatBlock
from rulesets.mech_suits import stock
from rulesets.mech_suits.building import design, parts, statblock, workbench
from rulesets.mech_suits.building.characters import Character
from rulesets.mech_suits.building.design import Design, as_design
from rulesets.mech_suits.building.foes import Creature
from rulesets.mech_suits.building.sheets import sheet_of
from rulesets.mech_suits.demo import DEMO
from rulesets.mech_suits.repairs import Bay
from rulesets.mech_suits.settings import HouseRules


def _parts(stored: Sequence[Data]) -> list[parts.Part]:
    return msgspec.convert(stored, list[parts.Part])


class SuitWorkshop:
    currency = "credits"
    imports = ""
    character_form: type[Struct] = Character
    settings_form: type[Struct] = HouseRules
    setup_form: type[Struct] = Setup
    foe_forms: Mapping[str, type[Struct]] = {"creature": Creature}
    component_forms: Mapping[str, type[Struct]] = parts.FORMS

    def ready_characters(self) -> Mapping[str, Data]:
        return by_key(*stock.PILOTS)

    def stock_designs(self) -> Mapping[str, Data]:
        return by_key(*stock.SUITS)

    def stock_foes(self) -> Mapping[str, Data]:
        return by_key(*stock.FOES)

    def read_design(self, content: bytes, homebrew: Sequence[Data] = ()) -> Data:
        return fields_of(design.read_design(content, _parts(homebrew)))

    def card(self, kind: str, data: Data) -> Card:
        sheet = sheet_of(kind, data)
        vitals = f"{sheet.hp} HP, AC {sheet.ac}" + f", threshold {sheet.threshold}" * bool(sheet.threshold)
        if kind == "design":
            block = self.statblock(data)
            details = (vitals, *(f"{name}: {text}" for name, text in block.weapons))
            problems = tuple(problem.detail for problem in block.problems)
            return Card(data["name"], f"{sheet.size.title()} suit, {block.price}", 1, problems, details)
        attacks = (f"{weapon.name}: {statblock.weapon_text(weapon, weapon.bonus or 0)}" for weapon in sheet.weapons)
        return Card(data["name"], sheet.summary + ", who cannot pilot" * sheet.druid, details=(vitals, *attacks))

    def statblock(self, data: Data) -> StatBlock:
        return statblock.statblock(as_design(data), HouseRules())

    def statblock_json(self, data: Data) -> Data:
        return statblock.as_json(as_design(data))

    def blank_design(self) -> Data:
        return fields_of(Design(name="New suit", frame="Huge frame", armor="Plasteel"))

    def workbench(self, data: Data, party: Party | None) -> Bench:
        homebrew, rules = _parts(party.homebrew if party else ()), party.settings if party else {}
        return workbench.Workbench(as_design(data), homebrew, msgspec.convert(rules, HouseRules)).bench()

    def edit(self, data: Data, change: Data, homebrew: Sequence[Data]) -> Data:
        return fields_of(workbench.changed(as_design(data), read_change(change), _parts(homebrew)))

    def design_problems(self, data: Data, party: Party | None) -> list[str]:
        return [problem.detail for problem in as_design(data).problems()]

    def catalogue(self, form: str) -> Mapping[str, Data]:
        return {name: fields_of(part) for name, part in parts.shelf(form).items()}

    def check_component(self, data: Data) -> None:
        [part] = _parts([data])
        if not re.search(r"[^\W\d_]", part.name):
            raise Unreadable("A part's name needs a letter in it.")
        part.figures()

    def with_homebrew(self, data: Data, homebrew: Sequence[Data], withdrawn: Data | None = None) -> Data:
        return fields_of(
            design.with_homebrew(as_design(data), _parts(homebrew), *_parts([withdrawn] if withdrawn else ()))
        )

    def with_renamed(self, data: Data, old: Data, new: Data) -> Data:
        return fields_of(design.with_renamed(as_design(data), *_parts([old, new])))

    def read_import(self, content: bytes) -> Imported:
        raise Unreadable("This game reads no other program's files. Enter the figures by hand.")

    def needs_refit(self, machine: Machine) -> bool:
        return Bay(machine).needs_refit

    def jobs(self, machine: Machine, funds: int) -> list[Job]:
        return Bay(machine, funds).jobs()

    def do_job(self, machine: Machine, job: str, crew: Sequence[Data], funds: int, dice: Dice) -> Work:
        return Bay(machine, funds).do(job, msgspec.convert(crew, list[Character]), dice)

    def rest(self, condition: Data, minutes: int) -> Data:
        """Nothing about a suit mends by itself."""
        return condition

    def condition_report(self, machine: Machine) -> list[str]:
        return Bay(machine).report()

    def demo(self) -> Demo:
        return DEMO
