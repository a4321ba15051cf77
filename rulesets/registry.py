"""The one way from the apps to a game."""

from rulesets.cutefinder.ruleset import CUTEFINDER
from rulesets.gattai.ruleset import GATTAI
from rulesets.kit.contract import Ruleset
from rulesets.mech_suits.ruleset import MECH_SUITS
from rulesets.mechastellar.ruleset import MECHASTELLAR
from rulesets.starfinder.ruleset import STARFINDER

RULESETS: dict[str, Ruleset] = {
    ruleset.key: ruleset for ruleset in (STARFINDER, GATTAI, MECH_SUITS, MECHASTELLAR, CUTEFINDER)
}
DEFAULT = STARFINDER.key
