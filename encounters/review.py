"""Looking back on a fight: the report, the XP award, the replay and the log as a file."""

from collections.abc import Iterator
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder import ledger
from campaigns.drawing import swap
from campaigns.forms import download, show_errors
from campaigns.struct_forms import WholeNumber
from encounters import feed, fragments, history, report, storage
from encounters.access import Claim, check, holding
from encounters.fragments import Fragment
from encounters.models import Encounter, LogEntry
from rulesets.kit.contract import GM
from rulesets.kit.events import Event
from rulesets.kit.rolls import Roll


class AwardForm(forms.Form):
    xp = WholeNumber(label="XP for each character", min_value=0, max_value=5_000_000)


@require_safe
def summary(request: HttpRequest, encounter_id: UUID, key: str) -> HttpResponse:
    encounter, _ = check(Claim(encounter_id, request.user.pk, key))
    audience, state = encounter.table.audience(key), storage.load(encounter)
    context = {
        "encounter": encounter,
        "campaign": encounter.campaign,
        "seat": key,
        "round": encounter.table.standing(state, audience).round,
        "tally": report.tally(encounter, audience),
        "course": report.course(encounter, audience),
    }
    if key == GM:
        appraisal = encounter.table.appraise(state)
        context |= {"appraisal": appraisal, "form": AwardForm(initial={"xp": encounter.xp or appraisal.xp})}
    return render(request, "encounters/report.html", context)


@require_POST
def award(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Sent again, it corrects the award and does not repeat it."""
    form = AwardForm(request.POST)
    with holding(Claim(encounter_id, request.user.pk)) as (encounter, _):
        if not form.is_valid():
            show_errors(request, form)
        elif not encounter.ended_at:
            messages.error(request, "End the encounter before you award its XP.")
        elif (xp := form.cleaned_data["xp"]) != encounter.xp:
            campaign, seats = encounter.campaign, {seat.key: seat for seat in encounter.seats.filter(lapsed=False)}
            campaign.lock()
            earners = [character for character in campaign.characters.all() if character.piece_id in seats]
            for character in earners:
                character.xp += xp - seats[character.piece_id].xp
                character.save(update_fields=["xp"])
            encounter.seats.filter(key__in=[character.piece_id for character in earners]).update(xp=xp)
            names, correction = (
                ", ".join(map(str, earners)) or "nobody",
                f", in place of {encounter.xp:,}" * bool(encounter.xp),
            )
            text, encounter.xp = f"{xp:,} XP from “{encounter}” for {names}{correction}.", xp
            encounter.save(update_fields=["xp"])
            ledger.record(campaign, [Event("xp", text)], 0, 0)
            messages.success(request, text)
    return redirect("report", encounter.pk, GM)


def _frame(encounter: Encounter, audience: str, entry: LogEntry) -> tuple[list[Fragment], str]:
    encounter.chart_id = entry.chart_id
    panels = fragments.board_panels(encounter, storage.load_entry(encounter.table, entry), audience, {})
    return panels, feed.lines(history.events_for(entry.events, audience))


@require_safe
def replay(request: HttpRequest, encounter_id: UUID, key: str, step: int | None = None) -> HttpResponse:
    """Steps count only what the audience was told, so no gap shows where a secret lies."""
    encounter, _ = check(Claim(encounter_id, request.user.pk, key))
    audience = encounter.table.audience(key)
    entries = history.standing_entries(encounter, audience)
    steps = entries.count()
    at = min(entries.filter(round=None).count(), steps - 1) if step is None else step
    if not 0 <= at < steps:
        raise Http404
    panels, lines = _frame(encounter, audience, entries[at])
    if step is not None:
        return HttpResponse("".join(panel.swap for panel in panels) + swap("feed", lines, "innerHTML"))
    context = {"encounter": encounter, "campaign": encounter.campaign, "seat": key, "steps": steps, "at": at}
    return render(
        request, "encounters/replay.html", context | {"panels": {p.name: p.html for p in panels}, "feed": lines}
    )


def _sum(roll: Roll) -> str:
    terms = (f"{it.value:+} {it.source}" for it in roll.modifiers if not it.beaten_by)
    words = (roll.dice, str(list(roll.faces)), "at the desk" * roll.at_desk, *terms)
    ending = f"= {roll.total}" * (roll.total is not None), f"vs {roll.against}" * bool(roll.against)
    return f" ({' '.join(filter(None, (*words, *ending)))})"


def _plain(item: feed.Item) -> Iterator[str]:
    for line in item.lines:
        if isinstance(line, Event):
            text = line.text + "".join(map(_sum, line.rolls)) + f" [{line.outcome}]" * bool(line.outcome)
        else:
            rolled = feed.roll_of(line)
            text = f"{line.author}: {line.text}{_sum(rolled) if rolled else ''}"
        # Every line starts with its time, so a spreadsheet takes none for a formula.
        yield f"{item.moment:%Y-%m-%d %H:%M:%S} {'[undone] ' * item.undone}{' '.join(text.split())}\n"


@require_safe
def log_file(request: HttpRequest, encounter_id: UUID, key: str) -> HttpResponse:
    encounter, member = check(Claim(encounter_id, request.user.pk, key))
    items = reversed(list(feed.newest_first(encounter, key, member)))
    return download("".join(line for item in items for line in _plain(item)), f"{encounter} log", "txt")
