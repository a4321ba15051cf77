"""MechaStellar between fights: pilots, designs, foes and the demo."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from rulesets.kit.bench import Bench, read_change
from rulesets.kit.commands import Begin
from rulesets.kit.contract import Card, Crewed, Data, Demo, Imported, Party, Piece
from rulesets.kit.dice import Dice
from rulesets.kit.downtime import Job, Machine, Work
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import by_key, convert, fields_of, plain
from rulesets.kit.statblocks import StatBlock
from rulesets.mechastellar import repairs, stock
from rulesets.mechastellar.building import catalogue, design, statblock, workbench
from rulesets.mechastellar.building.catalogue import Homebrew
from rulesets.mechastellar.building.design import Design, Foe, Pilot, as_design
from rulesets.mechastellar.building.profile import Build, profile_of
from rulesets.mechastellar.combat.commands import Act
from rulesets.mechastellar.settings import HouseRules, Setup


def _homebrew(stored: Sequence[Data]) -> list[Homebrew]:
    return msgspec.convert(stored, list[Homebrew])


class MechaStellarWorkshop:
    currency = repairs.CURRENCY
    imports = ""
    character_form: type[Struct] = Pilot
    settings_form: type[Struct] = HouseRules
    setup_form: type[Struct] = Setup
    foe_forms: Mapping[str, type[Struct]] = {"profile": Foe}
    component_forms: Mapping[str, type[Struct]] = {
        "weapon": catalogue.Weapon,
        "equipment": catalogue.Equipment,
        "role": catalogue.Role,
    }

    def ready_characters(self) -> Mapping[str, Data]:
        return by_key(*stock.PILOTS)

    def stock_designs(self) -> Mapping[str, Data]:
        return by_key(*stock.DESIGNS)

    def stock_foes(self) -> Mapping[str, Data]:
        return by_key(*stock.FOES)

    def read_design(self, content: bytes, homebrew: Sequence[Data] = ()) -> Data:
        return fields_of(design.read_design(content, _homebrew(homebrew)))

    def card(self, kind: str, data: Data) -> Card:
        if kind == "character":
            pilot = convert(data, Pilot)
            return Card(pilot.name, f"Pilot level {pilot.level}")
        profile, is_design = profile_of(kind, data), kind == "design"
        details = profile.text, *(f"{weapon.name}: {weapon.text}" for weapon in profile.weapons)
        problems = self.design_problems(data, None) if is_design else ()
        return Card(profile.name, profile.summary, int(is_design), tuple(problems), details)

    def statblock(self, data: Data) -> StatBlock:
        return statblock.statblock(as_design(data))

    def statblock_json(self, data: Data) -> Data:
        return statblock.as_json(as_design(data))

    def blank_design(self) -> Data:
        return fields_of(Design(name="New unit", frame=2, performance=2, pilot=1))

    def workbench(self, data: Data, party: Party | None) -> Bench:
        return workbench.Workbench(as_design(data), _homebrew(party.homebrew if party else ())).bench()

    def edit(self, data: Data, change: Data, homebrew: Sequence[Data]) -> Data:
        return fields_of(workbench.changed(as_design(data), read_change(change), _homebrew(homebrew)))

    def design_problems(self, data: Data, party: Party | None) -> list[str]:
        return [problem.detail for problem in Build(as_design(data)).problems()]

    def catalogue(self, form: str) -> Mapping[str, Data]:
        shelves: dict[str, Mapping[str, Homebrew]] = {
            "weapon": catalogue.WEAPONS,
            "equipment": catalogue.EQUIPMENT,
            "role": catalogue.ROLES,
        }
        return {part.name: fields_of(part) for part in shelves[form].values()}

    def check_component(self, data: Data) -> None:
        [part] = _homebrew([data])
        if not any(letter.isalpha() for letter in part.name):
            raise Unreadable("A component's name needs a letter in it.")
        if plain(part.name) == plain(catalogue.FISTS.name):
            raise Unreadable("Every unit already has fists. Give this another name.")
        if isinstance(part, catalogue.Weapon) and part.melee and part.defensive:
            raise Unreadable("A melee weapon cannot be used for defensive fire.")

    def with_homebrew(self, data: Data, homebrew: Sequence[Data], withdrawn: Data | None = None) -> Data:
        gone = _homebrew([withdrawn])[0] if withdrawn else None
        return fields_of(design.with_homebrew(as_design(data), _homebrew(homebrew), gone))

    def with_renamed(self, data: Data, old: Data, new: Data) -> Data:
        return fields_of(design.with_renamed(as_design(data), *_homebrew([old, new])))

    def read_import(self, content: bytes) -> Imported:
        raise Unreadable("MechaStellar has no files from other programs to import.")

    def needs_refit(self, machine: Machine) -> bool:
        return repairs.needs_refit(machine)

    def jobs(self, machine: Machine, funds: int) -> list[Job]:
        return repairs.jobs(machine, funds)

    def do_job(self, machine: Machine, job: str, crew: Sequence[Data], funds: int, dice: Dice) -> Work:
        return repairs.do_job(machine, job, funds)

    def rest(self, condition: Data, minutes: int) -> Data:
        """Time alone mends nothing."""
        return condition

    def condition_report(self, machine: Machine) -> list[str]:
        return repairs.report(machine)

    def demo(self) -> Demo:
        designs, foes, pilots = self.stock_designs(), self.stock_foes(), self.ready_characters().values()
        ours = {"paladin": "8,12", "duelist": "9,17", "longbow": "5,7"}
        theirs = {"reaver": "28,14", "siege-titan": "30,10", "gunhand": "29,20", "wisp": "27,6"}
        return Demo(
            name="Skirmish in the ruins",
            guide="Sides alternate, one unit each. Click a Blue unit to move it, or pick a weapon. Blades charge.",
            setup={"sides": "players fight together", "columns": 36, "rows": 24},
            party=tuple(Crewed(designs[key], (pilot,)) for key, pilot in zip(ours, pilots, strict=False)),
            foes=tuple(Piece(key, "foe", foes[key]) for key in theirs),
            opening=lambda party: (
                *(
                    Act("move a token", {"unit": unit, "to": at})
                    for unit, at in (*zip(party, ours.values(), strict=True), *theirs.items())
                ),
                Begin(),
                # The visitor goes first, so there is something to do at once.
                Act("give the turn", {"side": "Blue"}),
            ),
        )
