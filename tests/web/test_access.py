import pytest

GM_COMMANDS = (
    {"type": "begin"},
    {"type": "end_turn"},
    {"type": "decline", "seat": "x"},
    {"type": "act", "option": "gm/deal damage/", "picks": {"damage": "5"}},
)


def test_a_player_cannot_use_anothers_seat(cast):
    for seat in (cast.ben.seat, "gm"):
        for page in ("", "log/", "others/"):
            assert cast.ann.get(cast.seat_url(seat) + page).status_code == 403
        assert cast.send(cast.ann, {"type": "pilot", "turn": cast.turn}, seat).status_code == 403
    assert len(cast.fight().turn.tokens) == 1


@pytest.mark.parametrize("command", GM_COMMANDS)
def test_a_player_cannot_send_a_gm_command(cast, command):
    before = cast.fight()
    turn = {"turn": cast.turn} if command["type"] in ("end_turn", "decline") else {}
    assert cast.send(cast.ann, command | turn).json()["reason"] in (
        "Only the GM can do that.",
        "That is not one of this seat's options now.",
    )
    assert cast.fight() == before


def test_another_campaigns_things_are_not_reached_through_ones_own(cast):
    own = cast.rival.member.campaign.get_absolute_url()
    assert cast.rival.post(f"{own}hangar/{cast.mech.pk}/").status_code == 404
    assert cast.rival.post(f"{own}characters/{cast.ann.character.pk}/delete/").status_code == 404


def test_the_gm_can_play_any_seat(cast):
    assert cast.send(cast.gm, {"type": "pilot", "turn": cast.turn}, cast.ann.seat).json()["accepted"]
    assert b"GM tools" not in cast.gm.get(cast.seat_url(cast.ann.seat)).content


def test_a_lent_seat_works_until_it_is_taken_back(cast):
    lend = f"{cast.seat_url(cast.ben.seat)}lend/"
    cast.gm.post(lend, {"member": cast.ann.member.pk})
    assert b"Vesper" in cast.ann.get(f"{cast.seat_url(cast.ann.seat)}others/").content
    assert cast.send(cast.ann, {"type": "pilot", "turn": cast.turn}, cast.ben.seat).json()["accepted"]
    cast.gm.post(lend, {"member": ""})
    assert cast.send(cast.ann, {"type": "done", "turn": cast.turn}, cast.ben.seat).status_code == 403


def test_a_players_page_holds_no_enemy_figures_and_no_invite(cast):
    page = cast.ann.get(cast.seat_url(cast.ann.seat)).content.decode()
    assert "Cinder Fox" in page
    assert not [secret for secret in ("skirmisher", "doshko", "/44<", "Fox pilot") if secret in page]
    assert cast.campaign.invites.get().token not in cast.ann.get(cast.url).content.decode()
