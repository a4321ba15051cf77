"""The cast: a GM, two crewmates, the GM of another campaign, and a stranger."""

import json
import secrets
from types import SimpleNamespace

import pytest
from django.test import Client

from builder.models import Berth
from campaigns.models import Campaign, User
from encounters import muster, storage
from rulesets.starfinder.combat.commands import Act, Begin
from rulesets.starfinder.ruleset import STARFINDER

WORKSHOP = STARFINDER.workshop


def person(campaign, name, role="player"):
    client = Client()
    client.user = User.objects.create_user(name, password="a long phrase")
    client.force_login(client.user)
    client.member = campaign.members.create(user=client.user, name=name, role=role)
    return client


class Cast(SimpleNamespace):
    def seat_url(self, seat):
        return f"/encounters/{self.encounter.pk}/seats/{seat}/"

    def send(self, client, command, seat=None, command_id=None, **message):
        body = {"type": "command", "id": command_id or secrets.token_hex(6), "command": command} | message
        return client.post(f"{self.seat_url(seat or client.seat)}commands/", json.dumps(body), "application/json")

    def fight(self):
        self.encounter.refresh_from_db()
        return storage.load(self.encounter)

    @property
    def turn(self):
        return self.fight().active.turn_key


def make_cast():
    campaign = Campaign.objects.create(name="Night", ruleset_key="starfinder")
    campaign.invites.create()
    gm, ann, ben = person(campaign, "keeper", "gm"), person(campaign, "Ann"), person(campaign, "Ben")
    mech = campaign.mechs.create(data=WORKSHOP.stock_designs()["bulwark"])
    gm.seat = "gm"
    for client, key in ((ann, "torque"), (ben, "vesper")):
        client.character = client.member.characters.create(campaign=campaign, data=WORKSHOP.ready_characters()[key])
        client.seat = client.character.piece_id
        Berth.objects.create(mech=mech, character=client.character)
    encounter = muster.create(campaign, "Skirmish", {})
    foe = muster.copies(muster.foe_choices(campaign)["Stock mechs"]["stock-cinder-fox"], 1)[0]
    muster.bring_in(encounter, [foe], [mech], [ann.character, ben.character])
    for unit, count in ((mech.piece_id, "20"), (foe.id, "10")):
        muster.as_gm(encounter, Act("gm/set initiative/", {"unit": unit, "count": count}))
    muster.as_gm(encounter, Begin())
    rival = person(Campaign.objects.create(name="Elsewhere", ruleset_key="starfinder"), "rival", "gm")
    url = campaign.get_absolute_url()
    return Cast(
        campaign=campaign,
        url=url,
        encounter=encounter,
        mech=mech,
        foe=foe.id,
        gm=gm,
        ann=ann,
        ben=ben,
        rival=rival,
        stranger=Client(),
    )


@pytest.fixture
def cast(db):
    return make_cast()
