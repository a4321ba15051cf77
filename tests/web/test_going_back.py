"""Taking a command back, rewinding and pausing."""

from tests.web.conftest import text

TAKE_BACK = {"type": "table_take_back"}


def pilot(cast):
    return {"type": "pilot", "turn": cast.turn}


def rewind(cast, version):
    cast.encounter.refresh_from_db()
    return text(cast.gm.post(f"{cast.fight_url}rewind/{version}/", {"seen": cast.encounter.version}, follow=True))


def undone(cast):
    return list(cast.encounter.log.filter(undone=True).order_by("version").values_list("version", flat=True))


def test_a_player_takes_back_a_move_and_the_log_keeps_it(cast):
    before = cast.fight()
    cast.do(
        cast.ann, {"type": "act", "option": f"{cast.mech.piece_id}/move/", "turn": cast.turn, "picks": {"to": "4,4"}}
    )
    assert "Take that back" in text(cast.ann.get(cast.seat_url(cast.ann.seat)))
    assert "Take that back" not in text(cast.ben.get(cast.seat_url(cast.ben.seat)))
    assert "cannot be taken back" in cast.refusal(cast.ben, TAKE_BACK)

    cast.do(cast.ann, TAKE_BACK)

    assert cast.fight() == before
    page = text(cast.ben.get(cast.seat_url(cast.ben.seat)))
    assert "Bulwark moves" in page.partition("<del>")[2].partition("</del>")[0]
    assert "cannot be taken back" in cast.refusal(cast.ann, TAKE_BACK)


def test_a_roll_cannot_be_taken_back(cast):
    cast.do(cast.ann, cast.shot())
    assert "cannot be taken back" in cast.refusal(cast.ann, TAKE_BACK)


def test_nor_a_command_after_somebody_else_has_acted(cast):
    cast.do(cast.ann, pilot(cast))
    cast.do(cast.ben, pilot(cast))
    assert "cannot be taken back" in cast.refusal(cast.ann, TAKE_BACK)
    cast.hide_a_foe()
    assert "cannot be taken back" in cast.refusal(cast.ben, TAKE_BACK)


def test_nor_a_move_that_ran_into_a_hidden_foe(cast):
    cast.tool("move a token", unit=cast.mech.piece_id, to="0,0")
    cast.tool("move a token", unit=cast.hide_a_foe(), to="6,0")
    cast.do(
        cast.ann, {"type": "act", "option": f"{cast.mech.piece_id}/move/", "turn": cast.turn, "picks": {"to": "6,0"}}
    )
    assert "cannot be taken back" in cast.refusal(cast.ann, TAKE_BACK)


def test_a_rewind_brings_back_timers_shields_and_power_exactly(cast):
    cast.tool("add a condition", unit=cast.foe, condition="shaken", rounds="2")
    then, version = cast.fight(), cast.encounter.version
    cast.tool("deal damage", unit=cast.mech.piece_id, damage="30")
    for _ in range(5):
        cast.do(cast.gm, {"type": "end_turn", "turn": cast.turn})
    assert cast.fight() != then

    preview = text(cast.gm.get(f"{cast.fight_url}rewind/{version}/"))
    assert "What will be lost: 6 commands" in preview
    assert "Bulwark, HP" in preview
    rewind(cast, version)

    assert cast.fight() == then
    assert (cast.encounter.version, cast.encounter.epoch) == (version + 7, 1)
    assert undone(cast) == list(range(version + 1, version + 7))
    assert "gone back" in cast.send(cast.ann, pilot(cast), epoch=0).json()["reason"]


def test_a_rewind_can_be_rewound(cast):
    cast.fight()
    start = cast.encounter.version
    cast.tool("deal damage", unit=cast.foe, damage="3")
    hurt = cast.fight()
    rewind(cast, start)
    cast.do(cast.ann, pilot(cast))
    assert "What comes back: 1 command" in text(cast.gm.get(f"{cast.fight_url}rewind/{start + 1}/"))
    rewind(cast, start + 1)
    assert cast.fight() == hurt
    assert undone(cast) == [start + 3]


def test_a_stale_preview_rewinds_nothing(cast):
    cast.fight()
    seen = cast.encounter.version
    cast.do(cast.ann, pilot(cast))
    assert "More has happened" in text(cast.gm.post(f"{cast.fight_url}rewind/{seen - 1}/", {"seen": seen}))
    assert not undone(cast)


def test_house_rules_outlast_a_rewind(cast):
    cast.fight()
    version = cast.encounter.version
    cast.gm.post(f"{cast.url}settings/", {"one_failure_per_hit": "on"})
    rewind(cast, version)
    assert cast.fight().rules.one_failure_per_hit


def test_a_seat_that_a_rewind_has_emptied_only_watches(cast):
    cast.fight()
    version = cast.encounter.version
    late = cast.ann.member.characters.create(campaign=cast.campaign, data=cast.ann.character.data | {"name": "Late"})
    cast.ann.post(f"{cast.fight_url}characters/{late.pk}/")
    rewind(cast, version)
    assert "You are watching" in text(cast.ann.get(cast.seat_url(late.piece_id)))
    assert cast.refusal(cast.ann, pilot(cast), seat=late.piece_id) == "This character is not in the fight."
    assert "Join as Late" in text(cast.ann.get(cast.url))
    cast.ann.post(f"{cast.fight_url}characters/{late.pk}/")
    assert late.piece_id in cast.encounter.table.seats(cast.fight())


def test_a_pause_holds_the_players_and_not_the_gm(cast):
    assert cast.refusal(cast.ann, {"type": "table_pause", "paused": True}) == "Only the GM can do that."
    cast.do(cast.gm, {"type": "table_pause", "paused": True})
    assert cast.refusal(cast.ann, pilot(cast)) == "The GM has paused the game."
    assert "Paused by the GM" in text(cast.ann.get(cast.seat_url(cast.ann.seat)))
    cast.tool("deal damage", unit=cast.foe, damage="1")
    cast.do(cast.gm, {"type": "table_pause", "paused": False})
    cast.do(cast.ann, pilot(cast))
