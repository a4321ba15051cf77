"""The GM's rewind: choosing an entry, and seeing what will be lost."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.forms import refusal_shown
from encounters import feed, history, storage
from encounters.access import Claim, check, holding
from encounters.arbiter import carry_out
from encounters.directions import Rewind
from encounters.models import Encounter
from rulesets.kit.contract import GM

PAGE = 40
PREVIEWED = 200


@require_safe
@never_cache
def choose(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter, _ = check(Claim(encounter_id, request.user.pk))
    entries = history.told(encounter, GM).filter(version__gte=encounter.opened_version or 0).defer("state")
    page = Paginator(entries.reverse(), PAGE).get_page(request.GET.get("page"))
    rows = [(entry, feed.lines(history.events_for(entry.events, GM), entry.undone)) for entry in page]
    context = {"encounter": encounter, "campaign": encounter.campaign, "page": page, "rows": rows}
    return render(request, "encounters/rewind.html", context)


def _lines(encounter: Encounter, versions: list[int]) -> str:
    told = encounter.log.filter(version__in=versions[:PREVIEWED]).order_by("version").values_list("events", flat=True)
    return feed.lines([event for events in told for event in history.events_for(events, GM)])


@never_cache
def preview(request: HttpRequest, encounter_id: UUID, version: int) -> HttpResponse:
    claim = Claim(encounter_id, request.user.pk)
    if request.method == "POST":
        seen = request.POST.get("seen", "")
        with refusal_shown(request), holding(claim) as (encounter, member):
            carry_out(
                encounter, Rewind(version, encounter.version if seen == str(encounter.version) else 0), member=member
            )
            return redirect(encounter)
    encounter, _ = check(claim)
    table, entry = encounter.table, get_object_or_404(history.reachable(encounter), version=version)
    now, then = (table.standing(state, GM) for state in (storage.load(encounter), storage.load_entry(table, entry)))
    hp_now, hp_then = ({one.id: one.hp for one in standing.combatants} for standing in (now, then))
    names = {one.id: one.name for one in (*then.combatants, *now.combatants)}
    lost, back = history.difference(encounter, encounter.version, version)
    context = {
        "encounter": encounter,
        "campaign": encounter.campaign,
        "last": _lines(encounter, [version]),
        "lost": (len(lost), _lines(encounter, lost)),
        "back": (len(back), _lines(encounter, back)),
        "most": PREVIEWED,
        "changes": [
            ("Round", now.round, then.round),
            *((f"{name}, HP", hp_now.get(key), hp_then.get(key)) for key, name in names.items()),
        ],
    }
    return render(request, "encounters/rewind_preview.html", context)
