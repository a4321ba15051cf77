"""Cutefinder between fights: pilots, designs, foes and the hangar."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from rulesets.cutefinder import demo, hangar, stock
from rulesets.cutefinder.building import catalogue, design, foes, mecha, statblock, workbench
from rulesets.cutefinder.building.components import FORMS, Component
from rulesets.cutefinder.building.pilots import PREREQUISITES, Pilot
from rulesets.cutefinder.settings import HouseRules
from rulesets.kit.bench import Bench, read_change
from rulesets.kit.contract import Card, Data, Demo, Imported, Party
from rulesets.kit.dice import Dice
from rulesets.kit.downtime import Job, Machine, Work
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import by_key, capital, fields_of
from rulesets.kit.skirmish.state import Setup
from rulesets.kit.statblocks import StatBlock


def _rows(stored: Sequence[Data]) -> list[Component]:
    return msgspec.convert(stored, list[Component])


class CutefinderWorkshop:
    currency = "gp"
    imports = ""
    character_form: type[Struct] = Pilot
    settings_form: type[Struct] = HouseRules
    setup_form: type[Struct] = Setup
    foe_forms: Mapping[str, type[Struct]] = {"creature": foes.Creature, "mecha": foes.PilotedMecha}
    component_forms: Mapping[str, type[Struct]] = FORMS

    def ready_characters(self) -> Mapping[str, Data]:
        return by_key(*stock.PILOTS)

    def stock_designs(self) -> Mapping[str, Data]:
        return by_key(*stock.DESIGNS)

    def stock_foes(self) -> Mapping[str, Data]:
        return by_key(*stock.FOES)

    def demo(self) -> Demo:
        return demo.demo(self.ready_characters(), self.stock_designs(), self.stock_foes())

    def read_design(self, content: bytes, homebrew: Sequence[Data] = ()) -> Data:
        return fields_of(design.read_design(content, _rows(homebrew)))

    def read_import(self, content: bytes) -> Imported:
        raise Unreadable("This game reads no other program's files. Enter the pilot by hand.")

    def card(self, kind: str, data: Data) -> Card:
        sheet, _ = foes.sheets_of(kind, data)
        problems = self.design_problems(data, None) if kind == "design" else []
        if kind == "character" and msgspec.convert(data, Pilot).crafting.lacks_prerequisites:
            problems = [PREREQUISITES]
        defences = [f"{sheet.hp} HP", *[f"hardness {sheet.hardness}"] * bool(sheet.hardness)]
        defences += [f"DR {sheet.dr_text}"] * bool(sheet.dr)
        weapons = (f"{capital(weapon.name)}: {statblock.weapon_text(weapon)}" for weapon in sheet.weapons)
        return Card(
            data["name"], sheet.summary, int(kind == "design"), tuple(problems), (", ".join(defences), *weapons)
        )

    def statblock(self, data: Data) -> StatBlock:
        return statblock.statblock(design.as_design(data))

    def statblock_json(self, data: Data) -> Data:
        return statblock.as_json(design.as_design(data))

    def blank_design(self) -> Data:
        return fields_of(design.Design(name="New mecha", size="large", hit_dice=4, material="steel"))

    def workbench(self, data: Data, party: Party | None) -> Bench:
        homebrew, pilots = (party.homebrew, party.characters) if party else ((), ())
        return workbench.workbench(design.as_design(data), _rows(homebrew), msgspec.convert(pilots, list[Pilot]))

    def edit(self, data: Data, change: Data, homebrew: Sequence[Data]) -> Data:
        return fields_of(design.changed(design.as_design(data), read_change(change), _rows(homebrew)))

    def design_problems(self, data: Data, party: Party | None) -> list[str]:
        return [problem.detail for problem in mecha.problems(design.as_design(data))]

    def catalogue(self, form: str) -> Mapping[str, Data]:
        return {row.name: fields_of(row) for row in catalogue.ROWS if isinstance(row, FORMS[form])}

    def check_component(self, data: Data) -> None:
        _rows([data])[0].check()

    def with_homebrew(self, data: Data, homebrew: Sequence[Data], withdrawn: Data | None = None) -> Data:
        gone = _rows([withdrawn])[0] if withdrawn else None
        return fields_of(design.with_homebrew(design.as_design(data), _rows(homebrew), gone))

    def with_renamed(self, data: Data, old: Data, new: Data) -> Data:
        return fields_of(design.with_renamed(design.as_design(data), *_rows([old, new])))

    def needs_refit(self, machine: Machine) -> bool:
        return hangar.Bay(machine).needs_refit

    def jobs(self, machine: Machine, funds: int) -> list[Job]:
        return list(hangar.Bay(machine).jobs(funds))

    def do_job(self, machine: Machine, job: str, crew: Sequence[Data], funds: int, dice: Dice) -> Work:
        return hangar.Bay(machine).do(job, msgspec.convert(crew, list[Pilot]), funds, dice)

    def rest(self, condition: Data, minutes: int) -> Data:
        """Constructs do not heal."""
        return condition

    def condition_report(self, machine: Machine) -> list[str]:
        return hangar.Bay(machine).report()
