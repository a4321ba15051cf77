"""The sheet of anything that the apps store."""

import msgspec

from rulesets.kit.contract import Data
from rulesets.mech_suits.building.characters import Character
from rulesets.mech_suits.building.design import as_design
from rulesets.mech_suits.building.foes import Creature
from rulesets.mech_suits.sheet import Sheet


def sheet_of(kind: str, data: Data) -> Sheet:
    if kind == "design":
        return as_design(data).sheet()
    return msgspec.convert(data, Character).sheet() if kind == "character" else msgspec.convert(data, Creature).sheet()
