import getpass
import logging
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from mechsite import database
from mechsite.logs import Redacting


def test_a_fresh_link_moves_a_players_place_to_a_new_device_once(cast):
    cast.gm.post(f"{cast.url}people/{cast.ann.member.pk}/link/")
    link, phone = cast.campaign.invites.last().get_absolute_url(), Client()
    assert b"Continue as Ann" in phone.get(link).content
    assert cast.ann.get(cast.url).status_code == 200
    phone.post(link)
    assert cast.send(phone, {"type": "pilot", "turn": cast.turn}, cast.ann.seat).json()["accepted"]
    assert phone.session["_auth_user_id"] != str(cast.ann.user.pk)
    assert cast.ann.get(cast.url).status_code == Client().get(link).status_code == 404


def test_a_revoked_invite_lets_nobody_in(cast):
    invite = cast.campaign.invites.get()
    cast.gm.post(f"{cast.url}invites/{invite.pk}/revoke/")
    assert Client().post(invite.get_absolute_url(), {"name": "Late"}).status_code == 404
    assert cast.gm.get(cast.url).status_code == cast.gm.get(f"{cast.url}people/").status_code == 200


def test_a_removed_member_is_out_and_their_characters_stay(cast):
    cast.gm.post(f"{cast.url}people/{cast.ann.member.pk}/remove/")
    assert cast.ann.get(cast.seat_url(cast.ann.seat)).status_code == 404
    assert str(cast.gm.member.characters.get()) == "Torque"
    assert cast.gm.get(cast.seat_url("gm")).status_code == 200


def test_a_co_gm_runs_the_table_but_nobody_unseats_themselves(cast):
    cast.gm.post(f"{cast.url}people/{cast.ann.member.pk}/role/", {"role": "gm"})
    assert cast.send(cast.ann, {"type": "end_turn", "turn": cast.turn}, "gm").json()["accepted"]
    assert cast.gm.post(f"{cast.url}people/{cast.gm.member.pk}/remove/").status_code == 403


def test_a_spectator_sees_what_players_see_and_changes_nothing(cast):
    cast.gm.post(f"{cast.url}invites/", {"role": "spectator"})
    watcher = Client()
    watcher.post(cast.campaign.invites.last().get_absolute_url(), {"name": "Watcher"})
    page = watcher.get(cast.encounter.get_absolute_url(), follow=True).content.decode()
    assert ("You are watching" in page, "Cinder Fox" in page, "skirmisher" in page) == (True, True, False)
    assert (
        cast.send(watcher, {"type": "done", "turn": cast.turn}, "spectator").json()["reason"]
        == "You are only watching."
    )
    for path in ("characters/new/", "mechs/new/", "import/", f"hangar/{cast.mech.pk}/"):
        assert watcher.post(cast.url + path).status_code == 403


def test_the_host_resets_a_password(cast, monkeypatch):
    monkeypatch.setattr(database, "migrate", lambda: None)
    monkeypatch.setattr(getpass, "getpass", lambda prompt: "another long phrase")
    database.reset_password("ANN")
    assert Client().login(username="ann", password="another long phrase")
    with pytest.raises(SystemExit, match="does not exist"):
        database.reset_password("nobody")


def test_a_guest_gm_who_logs_in_as_a_player_of_the_same_campaign_stays_its_gm(cast):
    guest = cast.gm.user
    guest.set_unusable_password()
    guest.save()
    cast.gm.force_login(guest)
    cast.gm.post(f"{cast.url}journal/new/", {"text": "Mine"})
    cast.gm.post("/login/", {"username": "Ann", "password": "a long phrase"})
    assert cast.campaign.members.get(role="gm") == cast.campaign.journal.get().author == cast.ann.member


def test_a_demoted_gm_cannot_come_back_through_a_link_they_have_seen(cast):
    invite = cast.campaign.invites.create(role="gm").get_absolute_url()
    cast.ann.post(invite)
    assert cast.campaign.members.filter(role="gm").count() == 2
    cast.gm.post(f"{cast.url}people/{cast.ann.member.pk}/role/", {"role": "player"})
    assert cast.ann.post(invite).status_code == 404


def test_a_fresh_link_expires(cast):
    link = cast.campaign.invites.create(member=cast.ann.member, created_at=timezone.now() - timedelta(days=8))
    assert Client().post(link.get_absolute_url()).status_code == 404


def test_no_token_reaches_the_log():
    record = logging.makeLogRecord({"msg": "Forbidden: %s", "args": ("/join/s3cret-token/",)})
    assert Redacting().format(record) == "Forbidden: /join/…/"
