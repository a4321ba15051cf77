"""Starfinder between fights: characters, designs, foes and the demo."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from rulesets.kit.contract import Card, Data, Demo, Piece
from rulesets.starfinder.building import design, foes, statblock
from rulesets.starfinder.building.characters import Character
from rulesets.starfinder.building.problems import problems
from rulesets.starfinder.combat.commands import Act, Begin
from rulesets.starfinder.combat.roster import sheet_of
from rulesets.starfinder.settings import HouseRules, Setup
from rulesets.starfinder.stock import bestiary, crew, hangar


def _as_data(*items: Struct) -> dict[str, Data]:
    listed: list[Data] = msgspec.json.decode(msgspec.json.encode(items))
    return {data["name"].lower().replace(" ", "-"): data for data in listed}


def _tool(name: str, picks: dict[str, str]) -> Act:
    return Act(f"gm/{name}/", picks)


class StarfinderWorkshop:
    character_form: type[Struct] = Character
    settings_form: type[Struct] = HouseRules
    setup_form: type[Struct] = Setup
    foe_forms: Mapping[str, type[Struct]] = {
        "creature": foes.Creature,
        "quick-mech": foes.QuickMech,
        "printed-mech": foes.PrintedMech,
    }

    def ready_characters(self) -> Mapping[str, Data]:
        return _as_data(*crew.CHARACTERS)

    def stock_designs(self) -> Mapping[str, Data]:
        return _as_data(*hangar.DESIGNS)

    def stock_foes(self) -> Mapping[str, Data]:
        return _as_data(*bestiary.FOES, *bestiary.PROPS)

    def read_design(self, content: bytes) -> Data:
        return design.as_data(design.read_design(content))

    def card(self, kind: str, data: Data) -> Card:
        sheet = sheet_of(kind, data)
        faults = problems(design.as_design(data)) if kind == "design" else []
        defenses = f"{sheet.hp} HP, {sheet.shields} SP, hardness {sheet.hardness}, EAC {sheet.eac}, KAC {sheet.kac}"
        attacks = (
            f"{w.title}{'' if w.bonus is None else f' {w.bonus:+}'}: {statblock.weapon_text(sheet, w)}"
            for w in sheet.weapons
        )
        return Card(
            data["name"], sheet.summary, sheet.operators[1], tuple(f.detail for f in faults), (defenses, *attacks)
        )

    def design_sheet(self, data: Data) -> statblock.StatBlock:
        return statblock.statblock(design.as_design(data))

    def statblock_text(self, data: Data) -> str:
        return statblock.as_text(design.as_design(data))

    def statblock_json(self, data: Data) -> Data:
        return statblock.as_json(design.as_design(data))

    def demo(self) -> Demo:
        designs, stock = self.stock_designs(), self.stock_foes()
        placed = (
            (Piece("raider", "design", designs["cinder-fox"]), "22,5"),
            (Piece("beast", "foe", stock["slag-hound"]), "19,14"),
            (Piece("crate", "foe", stock["cargo-container"]), "8,14"),
        )
        return Demo(
            name="Ambush at the ore depot",
            setup={"columns": 30, "rows": 20},
            design=designs["bulwark"],
            characters=tuple(self.ready_characters().values())[:4],
            foes=tuple(piece for piece, _ in placed),
            opening=lambda crewed: (
                _tool("move a token", {"unit": crewed, "to": "4,8"}),
                *(_tool("move a token", {"unit": piece.id, "to": at}) for piece, at in placed),
                _tool("draw terrain", {"kind": "difficult", "from": "12,1", "to": "16,4"}),
                _tool("draw terrain", {"kind": "water", "from": "0,16", "to": "6,19"}),
                _tool("draw terrain", {"kind": "cover", "from": "25,11", "to": "27,11"}),
                _tool("draw a wall", {"from": "13,17", "to": "13,20"}),
                _tool("draw a wall", {"from": "26,14", "to": "30,14"}),
                # The visitor's crew goes first, so there is something to do at once.
                *(
                    _tool("set initiative", {"unit": unit, "count": count})
                    for unit, count in ((crewed, "18"), ("raider", "12"), ("beast", "9"))
                ),
                Begin(),
            ),
        )
