"""A skirmish as bytes. The board and the units' sheets seldom change, so they are kept apart and stored once."""

from functools import lru_cache
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from rulesets.kit.board import Board
from rulesets.kit.contract import Saved
from rulesets.kit.skirmish.state import F

Fixed = tuple[Board, dict[str, Any]]


class Store(Generic[F]):
    def __init__(self, fight: type[F], unit: type[Any], sheet: Any) -> None:
        """`sheet` is the type of the unit's field of that name."""
        self._no_board, self._no_sheet = fight().board, unit().sheet
        self._live = msgspec.json.Decoder(fight)
        self._read_fixed = lru_cache(maxsize=256)(msgspec.json.Decoder(tuple[Board, dict[str, sheet]]).decode)

    def save(self, fight: F) -> Saved:
        fixed, live = self._split(fight)
        return Saved(msgspec.json.encode(fixed), live)

    def load(self, saved: Saved) -> F:
        return self._join(self._read_fixed(saved.fixed), saved.live)

    def copy(self, fight: F) -> F:
        return self._join(*self._split(fight))

    def _split(self, fight: F) -> tuple[Fixed, bytes]:
        units = {key: replace(unit, sheet=self._no_sheet) for key, unit in fight.units.items()}
        fixed = fight.board, {key: unit.sheet for key, unit in fight.units.items()}
        return fixed, msgspec.json.encode(replace(fight, board=self._no_board, units=units))

    def _join(self, fixed: Fixed, live: bytes) -> F:
        fight: F = self._live.decode(live)
        fight.board, sheets = fixed
        for key, unit in fight.units.items():
            unit.sheet = sheets[key]
        return fight
