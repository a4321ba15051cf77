"""The panels of the table, as one audience may know them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rulesets.kit.contract import GM, Sitter
from rulesets.kit.panels import Gauge, Order, Slot, Tag
from rulesets.kit.rolls import Modifier, total
from rulesets.kit.squares import Box, Square
from rulesets.kit.statblocks import Figure
from rulesets.starfinder.combat import effects, figures, knowledge, space
from rulesets.starfinder.combat.dossier import fact_text
from rulesets.starfinder.combat.failures import EFFECTS, failure_lines
from rulesets.starfinder.combat.pool import Pool
from rulesets.starfinder.combat.state import PARTY, Fight, Token, Unit
from rulesets.starfinder.combat.traits import TRAITS, modifiers, severity, stack
from rulesets.starfinder.sheet import capital


class Marker(Struct):
    """A token on the map."""

    id: str
    name: str
    initials: str
    place: Box
    kind: str
    friendly: bool
    condition: str
    down: bool
    shielded: bool
    elevation: int
    active: bool
    hidden: bool


class Markers(Struct):
    size: Square
    units: list[Marker]
    smoke: list[Square]
    dropped: list[Square]


class Ranges(Struct):
    """In place of a map: feet between each of the party and each foe."""

    friends: list[str]
    foes: list[tuple[str, list[int]]]


class UnitCard(Struct):
    id: str
    name: str
    summary: str
    is_mech: bool
    seats: list[str]
    condition: str
    active: bool
    failures: dict[str, int]
    consequences: dict[str, str]
    tags: list[Tag]
    gauges: list[Gauge]
    figures: list[Figure]
    facts: list[tuple[str, str]]


class Station(Struct):
    """One row of the action pool."""

    seat: str
    name: str
    state: str
    text: str
    sitter: Sitter | None = None
    vitals: str = ""
    done: bool = False


class PoolCard(Struct):
    name: str
    seats: list[str]
    stations: list[Station]
    moves: str
    reaction: bool


def view_for(fight: Fight, audience: str, company: Mapping[str, Sitter]) -> dict[str, Any]:
    seen = knowledge.visible(fight, audience)
    crewed = [
        unit for unit in seen if fight.players(unit) or (unit is fight.active and knowledge.is_own(audience, unit))
    ]
    return {
        "board": fight.board if audience == GM else fight.board.as_seen,
        "markers": _markers(fight, seen * fight.mapped, audience),
        "ranges": None if fight.mapped else _ranges(fight, seen),
        "order": _order(fight, seen, audience),
        "pools": [_pool(fight, unit, company) for unit in sorted(crewed, key=lambda unit: unit is not fight.active)],
        "friends": [_card(fight, unit, audience) for unit in seen if unit.side == PARTY],
        "foes": [_card(fight, unit, audience) for unit in seen if unit.side != PARTY],
    }


def _initials(name: str) -> str:
    words = name.split()
    return (words[0][0] + words[-1][: 2 if words[-1].isdigit() else 1] if len(words) > 1 else name[:2]).upper()


def _ranges(fight: Fight, seen: list[Unit]) -> Ranges:
    friends, foes = ([unit for unit in seen if (unit.side == PARTY) == ours] for ours in (True, False))
    rows = [(foe.name, [space.distance(fight, foe, friend) for friend in friends]) for foe in foes]
    return Ranges([friend.name for friend in friends], rows)


def _markers(fight: Fight, seen: list[Unit], audience: str) -> Markers:
    markers = [
        Marker(
            id=unit.id,
            name=unit.name,
            initials=_initials(unit.name),
            place=space.box(fight, unit),
            kind=unit.sheet.kind,
            friendly=unit.side == PARTY,
            condition=knowledge.rough_condition(unit),
            down=not unit.up,
            shielded=unit.up and unit.shields > 0,
            elevation=unit.elevation,
            active=unit is fight.active,
            hidden=space.is_veiled(fight, unit) or bool(unit.effect("cloaked")),
        )
        for unit in sorted(seen, key=lambda unit: unit.up)
    ]
    dropped = [part.dropped for unit in seen for part in unit.parts.values() if part.dropped]
    fog = frozenset() if audience == GM else fight.board.fogged
    return Markers(fight.board.size, markers, sorted(space.smoke(fight) - fog), [at for at in dropped if at not in fog])


def _order(fight: Fight, seen: list[Unit], audience: str) -> Order:
    slots = [
        Slot(
            unit.name,
            unit.initiative if knowledge.is_own(audience, unit) else None,
            unit.side == PARTY,
            unit is fight.active,
            unit.fate or ("delaying" if unit.delaying else "hidden" if unit.hidden else ""),
        )
        for unit in fight.order()
        if knowledge.sees(fight, audience, unit) and fight.round is not None
    ]
    verdict = ""
    for friendly, text in ((False, "No foe is left standing."), (True, "The party is down.")):
        side = [unit for unit in seen if (unit.side == PARTY) == friendly and unit.sheet.kind != "object"]
        verdict = text if side and not any(unit.up for unit in side) else verdict
    return Order(fight.round, slots, verdict)


def _card(fight: Fight, unit: Unit, audience: str) -> UnitCard:
    own, sheet = knowledge.is_own(audience, unit), unit.sheet
    notes = {
        "hidden" if unit.hidden else "under fog": space.is_veiled(fight, unit),
        "surprised": audience == GM and unit.surprised and fight.round is None,
        "locked": own and unit.locked,
        "unattended": unit.is_mech and not any(operator.fate != "dead" for operator in fight.crew(unit)),
        f"{abs(unit.elevation)} ft {'up' if unit.elevation > 0 else 'down'}": unit.elevation,
        "shields up" if unit.shields else "shields down": not own and unit.up and unit.is_mech,
        **{f"carrying {cargo.name}": own for cargo in fight.cargo(unit)},
    }
    tags = [Tag(label, "") for label, applies in notes.items() if applies]
    tags += [
        Tag(trait.label(effect), f"{trait.text}{effects.lasting(fight, effect).replace(', u', ' U')}".strip())
        for effect in unit.effects
        if not (trait := TRAITS[effect.name]).quiet and (own or trait.public)
    ]
    shown = ("resistances", "weapons", "systems") if own else unit.known
    labels = knowledge.facts_about(unit)
    return UnitCard(
        id=unit.id,
        name=unit.name,
        summary=sheet.summary if own else f"{sheet.size.title()} {sheet.kind}",
        is_mech=unit.is_mech,
        seats=[player.id for player in fight.players(unit)],
        condition=knowledge.rough_condition(unit),
        active=unit is fight.active,
        failures={part: severity(unit, part) if own else level for part, level in unit.failures.items()},
        consequences={
            part: EFFECTS[part][level - 1] for part in unit.failures if own and (level := severity(unit, part))
        },
        tags=tags,
        gauges=_gauges(unit) if own else [],
        figures=_figures(fight, unit) if own else [],
        facts=[(labels[fact], fact_text(fight, unit, fact)) for fact in shown if fact in labels],
    )


def _gauges(unit: Unit) -> list[Gauge]:
    sheet = unit.sheet
    gauges = (
        Gauge("shields", "Shields", unit.shields, sheet.shields),
        Gauge("shields", "Stamina", unit.stamina, sheet.stamina),
        Gauge("hull", "Hull" if unit.is_mech else "HP", unit.hp, sheet.hp, failure_lines(sheet.hp) * unit.is_mech),
        Gauge("power", "Power", unit.pp, sheet.power.maximum, tuple(range(1, sheet.power.maximum))),
        Gauge("power", "Resolve", unit.resolve, sheet.resolve * unit.seated, tuple(range(1, min(sheet.resolve, 30)))),
    )
    return [gauge for gauge in gauges if gauge.maximum]


def _figures(fight: Fight, unit: Unit) -> list[Figure]:
    found = []
    for armor in ("eac", "kac"):
        sums = stack((Modifier("base", getattr(unit.sheet, armor)), *modifiers(fight, unit, "ac")))
        found.append(Figure(armor.upper(), str(total(sums)), sums))
    found += [Figure("Hardness", str(figures.hardness(unit)), ())] * bool(unit.sheet.hardness)
    for kind in ("fort", "ref") if unit.is_mech else figures.SAVE_NAMES:
        sums = figures.save(fight, unit, kind)
        found.append(Figure(kind.title(), f"{total(sums):+}", sums))
    speeds = figures.speeds(unit)
    return found + [Figure(mode.title(), f"{speeds.get(mode, 0)} ft", ()) for mode in unit.sheet.speeds]


def _pool(fight: Fight, unit: Unit, company: Mapping[str, Sitter]) -> PoolCard:
    turn, players = fight.turn_of(unit), fight.players(unit)
    pool = Pool(fight, turn) if turn else None
    stations = [_station(pool, player, company) for player in players]
    shared = [token for token in (turn.tokens if turn else ()) if not any(token.id == player.id for player in players)]
    for token in shared:
        name = fight.units[token.id].name.removeprefix(unit.name).strip() if token.granted else f"{token.kind} action"
        name = "free move" if unit.is_mech and token.id == "move" else name
        stations.append(Station("", capital(name), *_token_state(token, "available")))
    moves = f"{turn.moves} of {turn.move_limit} moves" if turn and unit.is_mech else ""
    return PoolCard(unit.name, [player.id for player in players], stations, moves, figures.can_react(fight, unit))


def _token_state(token: Token, unspent: str) -> tuple[str, str]:
    return ("spent", f"spent on {token.spent_on}") if token.spent_on else ("ready", unspent)


def _station(pool: Pool | None, player: Unit, company: Mapping[str, Sitter]) -> Station:
    turn = pool.turn if pool else None
    token = turn.token(player.id) if turn else None
    if token and token.released and not token.spent_on:
        state, text = "released", "released to the crew"
    elif token:
        state, text = _token_state(token, "action in the pool")
    elif player.covered_for and player.up and player.aboard:
        state, text = "released" if turn else "idle", "crew may spend it" if turn else "standing by"
    elif player.fate or player.away:
        state, text = "out", player.fate or "away"
    elif turn and player.aboard:
        state, text = "idle", "has not piloted"
    else:
        state, text = "idle", "standing by" if player.aboard else "on foot"
    hurt = player.aboard and (
        player.damage or player.stamina < player.sheet.stamina or player.resolve < player.sheet.resolve
    )
    vitals = [f"{player.stamina} Stamina, {player.hp} HP, {player.resolve} Resolve"] * bool(hurt)
    vitals += [TRAITS[e.name].label(e) for e in player.effects if player.aboard and not TRAITS[e.name].quiet]
    done = bool(pool and not player.covered_for and not pool.awaits(player.id))
    return Station(player.id, player.name, state, text, company.get(player.id, Sitter()), ", ".join(vitals), done)
