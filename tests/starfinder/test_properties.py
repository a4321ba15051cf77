"""Seeded random play, checked after every command."""

from random import Random

import msgspec
import pytest

from rulesets.kit.contract import GM, Seat
from rulesets.kit.dice import RandomDice
from rulesets.kit.errors import Refused
from rulesets.starfinder.combat import commands, space
from rulesets.starfinder.combat.menu import TOOLS
from rulesets.starfinder.combat.state import MAX_GRANTS, PARTY
from tests.starfinder.random_play import LURKER, RULES, fill_in, random_fight

STEPS = 90


def choose(rng, fight, seen):
    """A seat and a command that the table offers it. `seen` collects what players were shown on the way."""
    players = [player.id for player in fight.players(fight.active)] if fight.active else []
    seat = Seat(
        rng.choice([*players * 3, *RULES.seats(fight), GM, GM] if players else [*RULES.seats(fight), *[GM] * 12])
    )
    [controls] = RULES.options(fight, seat)
    shown = [controls]
    buttons = [button for question in controls.questions for button in question.buttons if button.command]
    options = [
        option
        for group in controls.groups
        for option in group.options * (1 if group.section == TOOLS else 12)
        if not option.why_not and "remove a combatant" not in option.key
    ]
    if buttons and (fight.prompt or rng.random() < 0.7):
        command = rng.choice(buttons).command
    elif options and not fight.prompt and rng.random() < 0.85:
        drafts = list(fill_in(rng, fight, seat, rng.choice(options).key))
        assert drafts[0].command or drafts[0].incomplete, f"offered, but: {drafts[0].problem}"
        shown, command = shown + drafts, drafts[-1].command
    else:
        simple = [*controls.buttons, *rng.choice(controls.standing_orders).buttons] if controls.standing_orders else []
        command = rng.choice(simple).command if simple else None
    seen += shown * (not seat.is_gm)
    return seat, command


def check_invariants(fight):
    for unit in fight.units.values():
        assert 0 <= unit.pp <= unit.sheet.power.maximum or unit.effect("surplus")
        assert 0 <= unit.shields <= unit.sheet.shields
        assert min(unit.pp, unit.damage, unit.stamina, unit.resolve) >= 0
        assert all(unit.part(weapon.id).fired <= max(weapon.capacity, 5) for weapon in unit.sheet.weapons)
    if turn := fight.turn:
        ids = [token.id for token in turn.tokens]
        assert len(ids) == len(set(ids))
        assert sum(token.granted for token in turn.tokens) <= MAX_GRANTS
        assert turn.moves <= turn.move_limit
    assert bool(fight.stack) == bool(fight.prompt)
    for unit in [] if fight.prompt else filter(space.takes_room, fight.on_map()):
        assert not space.occupant(fight, unit, unit.at)


@pytest.mark.parametrize("seed", range(16))
def test_random_play(seed):
    rng = Random(seed)
    fight, applied, never_seen = random_fight(rng), 0, True
    for _ in range(STEPS):
        seen, before = [], RULES.save(fight)
        seat, command = choose(rng, fight, seen)
        if command:
            try:
                outcome = RULES.apply(fight, seat, command, RandomDice(rng))
            except Refused:
                # Joining may find that the proposer's plan has gone stale; nothing else offered may be refused.
                assert isinstance(command, commands.Join) or command == commands.Act(
                    command.option, {}, command.turn, pp=command.pp
                )
                continue
            assert RULES.save(fight) == before
            fight, applied = RULES.load(RULES.save(outcome.state)), applied + 1
            assert fight == outcome.state
            check_invariants(fight)
            seen += [event for event in outcome.events if PARTY in event.seen_by]
        never_seen &= fight.units[LURKER.lower()].hidden
        if never_seen:
            shown = msgspec.json.encode([seen, RULES.view_for(fight, PARTY, {})]).decode()
            assert LURKER.lower() not in shown.lower()
            assert "Theirs pilot" not in shown or not all(
                fight.units[key].aboard for key in fight.units if "theirs-" in key
            )
    assert applied > STEPS // 4


@pytest.mark.parametrize("seed", range(6))
def test_a_refusal_changes_nothing(seed):
    """Commands from earlier in the fight, sent again from any seat, are mostly refused."""
    rng = Random(seed)
    fight, sent, refusals = random_fight(rng), [], 0
    for _ in range(STEPS // 2):
        seat, command = choose(rng, fight, [])
        sent += [command] * bool(command)
        stale = [(Seat(rng.choice([GM, *RULES.seats(fight)])), rng.choice(sent))] if sent else []
        for sender, attempt in [(seat, command)] * bool(command) + stale:
            before = RULES.save(fight)
            try:
                fight = RULES.apply(fight, sender, attempt, RandomDice(rng)).state
            except Refused:
                refusals += 1
                assert RULES.save(fight) == before
            check_invariants(fight)
    assert refusals
