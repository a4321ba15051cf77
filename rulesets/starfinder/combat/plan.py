"""An action being drawn up: its picks, its price and the steps it will take. Planning changes nothing."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from rulesets.kit.board import Board
from rulesets.kit.contract import GM, Seat
from rulesets.kit.forms import Choice
from rulesets.kit.plans import BasePlan
from rulesets.kit.squares import Square
from rulesets.starfinder.combat import figures, knowledge, pool, space, waiting
from rulesets.starfinder.combat.commands import Act
from rulesets.starfinder.combat.menu import TOOLS, Cost, Entry
from rulesets.starfinder.combat.reactions import DESCRIBED
from rulesets.starfinder.combat.state import PARTY, Effect, Fight, Unit
from rulesets.starfinder.combat.stating import MAX_RANGE, SetRange
from rulesets.starfinder.combat.traits import flagged, is_working
from rulesets.starfinder.sheet import Weapon, capital

CREWMATE = "crewmate"
WHILE_PINNED = ("escape", "improvise", "disembark")
_NOBODY = Unit("gm", "The GM", GM)


class Plan(BasePlan):
    def __init__(
        self, fight: Fight, seat: Seat, entry: Entry, picks: Mapping[str, str], *, previewing: bool, partner: str = ""
    ) -> None:
        super().__init__(picks, fight.board.size, previewing=previewing)
        # A range stated on this form counts for the rest of the plan, and changes nothing until it is carried out.
        fight = fight if fight.mapped else replace(fight, ranges=dict(fight.ranges))
        self.fight, self.seat, self.entry, self.action, self.part = fight, seat, entry, entry.action, entry.part
        self.unit = fight.units.get(entry.unit, _NOBODY)
        # A GM who plays the party's unit plays it on what the party knows.
        self.audience = GM if seat.is_gm and self.unit.side != PARTY else PARTY
        self.turn = fight.turn_of(self.unit)
        self.partner = partner
        self.payer = seat
        """Whose rights in the pool count: for a described action under review, its author's."""
        self.cost, self.moves = self.action.cost, self.action.moves
        self.title = self.action.label
        self.verb = capital(self.action.name)
        self.power: list[tuple[int, str]] = []
        self.paid_with: list[str] = []
        self.uses: list[str] = []
        self.riders: list[Effect] = []
        self.counts_on_square = bool(self.moves)
        self.is_proposal = self.is_request = False

    @property
    def pp(self) -> int:
        return sum(amount for amount, _ in self.power)

    @property
    def owner(self) -> str:
        return "" if self.seat.is_gm else self.seat.key

    @cached_property
    def readied(self) -> Effect | None:
        """The readied action that this would be, out of turn."""
        readied = None if self.turn else self.unit.effect("readied", self.entry.key)
        # The server itself watches for every trigger but a described one.
        return readied if readied and readied.detail == DESCRIBED else None

    @property
    def turn_key(self) -> str:
        return "" if self.action.section == TOOLS else self.unit.turn_key + ":readied" * bool(self.readied)

    def draw_up(self) -> None:
        """Raises `Refused` or `Incomplete`."""
        self._check_moment()
        self.sketch()
        _ = self.operators

    def sketch(self) -> None:
        """The action itself, whoever takes it and whenever."""
        self.require(self.why_system_unready(self.part, repeatable=self.action.repeatable))
        self.spend(self.action.pp, capital(self.action.name))
        self.action.plan(self)

    def why_not_now(self) -> str:
        """What the moment and the pool have against an action of this cost, whatever it does."""
        self._check_moment()
        return self.why_not_paid()

    def why_not_paid(self) -> str:
        _ = self.operators
        return self.held

    def command(self) -> Act:
        origin = self.unit.at if self.counts_on_square and self.unit is not _NOBODY else None
        return Act(self.entry.key, self.picked(), self.turn_key, origin, self.pp)

    def spend(self, amount: int, on: str) -> None:
        if amount:
            self.require(figures.why_no_pp(self.unit, self.pp + amount))
            self.power.append((amount, on))

    def extra(self, name: str, label: str, pp: int, hint: str = "") -> bool:
        """Offer something that costs PP on top of the action."""
        if not self.unit.is_mech:
            return False
        taken = self.toggle(name, f"{label} ({pp} PP)", hint=hint, why_not=figures.why_no_pp(self.unit, self.pp + pp))
        self.spend(pp * taken, label.partition(":")[0])
        return taken

    def why_system_unready(self, system_id: str, *, repeatable: bool = False) -> str:
        system = self.unit.system(system_id)
        if system and not is_working(self.unit, system):
            return f"{capital(system.name)}: not working."
        if system and self.unit.part(system_id).used and not repeatable:
            return f"{capital(system.name)}: already used this round."
        return ""

    def weapon(self) -> Weapon:
        """The weapon that this action belongs to, in its current mode."""
        return next(weapon for weapon in figures.weapons(self.unit) if weapon.id == self.part)

    @cached_property
    def others(self) -> list[Unit]:
        """Everyone else whom this seat knows to be on the map, nearest first."""
        known = (other for other in knowledge.visible(self.fight, self.audience) if other is not self.unit)
        return sorted(known, key=lambda other: space.distance(self.fight, self.unit, other))

    def foes(self) -> list[Unit]:
        hostile = (o for o in self.others if space.can_be_hurt(o) and (o.side != self.unit.side or o.sheet.is_thing))
        return sorted(hostile, key=lambda foe: (foe.sheet.kind == "object", not foe.up))

    def pick_unit(
        self,
        name: str,
        label: str,
        among: Iterable[Unit],
        why_not: Callable[[Unit], str] = lambda _: "",
        *,
        nothing: str = "",
        default: bool = False,
        ranged: bool = True,
    ) -> Unit:
        """With no map, a `ranged` pick goes on to ask how far away it is."""

        def hint(other: Unit) -> str:
            apart = self.explaining and other.on_map and other is not self.unit and self.unit is not _NOBODY
            return f"{space.distance(self.fight, self.unit, other)} ft" if apart else ""

        stating = ranged and not self.fight.mapped and self.unit is not _NOBODY
        choices = [
            Choice(other.id, other.name, hint(other), "" if stating and other.on_map else why_not(other))
            for other in among
        ]
        nothing = nothing or "There is nobody to choose."
        chosen = self.fight.units[self.choose(name, label, choices, default=default, nothing=nothing, kind="unit")]
        if chosen.on_map:
            self.overlay.marked = [*self.overlay.marked, space.box(self.fight, chosen)]
        if stating and chosen.on_map and chosen is not self.unit:
            self.state_range(chosen)
            self.require(why_not(chosen))
        return chosen

    def state_range(self, other: Unit) -> None:
        fight, name = self.fight, f"range-{other.id}"
        if not self.has_asked(name):
            feet = self.number(name, f"Feet to {other.name}", 0, MAX_RANGE, space.distance(fight, self.unit, other))
            fight.ranges[space.pair(self.unit.id, other.id)] = feet
            self.then(
                SetRange(self.unit.id, other.id, feet, "The GM" if self.seat.is_gm else fight.units[self.seat.key].name)
            )

    def pick_square(self, name: str, label: str, *, span: int = 1, point: bool = False) -> Square:
        self.require("" if self.fight.mapped else "That needs a map. Describe it with Improvise.")
        self.counts_on_square = True
        return super().pick_square(name, label, span=span, point=point)

    @property
    def board(self) -> Board:
        """As far as this plan knows it."""
        return self.fight.board.as_seen if self.audience == PARTY else self.fight.board

    @cached_property
    def fog(self) -> frozenset[Square]:
        """The squares that this plan knows nothing of."""
        return self.fight.board.fogged if self.audience == PARTY else frozenset()

    def pick_place(self, label: str, mover: Unit) -> Square:
        """Where a unit is to stand."""
        at = self.pick_square("to", label, span=space.span(self.fight, mover))
        clear = self.fog.isdisjoint(space.box(self.fight, mover, at).squares())
        self.require("" if clear else "That is under fog. Ask the GM to reveal it.")
        return at

    def pick_person(self) -> Unit:
        """The operator whose own turn pays: the seat's, or for the GM any who still has one."""
        crew = [person for person in self.fight.crew(self.unit) if self.seat.is_gm or person.id == self.seat.key]

        def why_not(person: Unit) -> str:
            return (
                ""
                if not self.turn or pool.has_own_turn(self.fight, self.turn, person)
                else f"{person.name} cannot act now."
            )

        person = self.pick_unit("operator", "Operator", crew, why_not, nothing="No operator can act.", default=True)
        self.paid_with = [person.id]
        return person

    def pick_cost(self, *costs: Cost) -> Cost:
        """For an action whose cost the operator names. The first that can be paid is the default."""

        def why_not(cost: Cost) -> str:
            trial = Plan(self.fight, self.seat, self.entry, {}, previewing=True)
            trial.cost, trial.is_request, trial.payer = cost, self.is_request, self.payer
            return trial.why_not_paid()

        choices = [Choice(cost, f"{cost.title()} action", why_not=why_not(cost)) for cost in costs]
        self.cost = costs[
            [choice.value for choice in choices].index(self.choose("cost", "Takes", choices, default=True))
        ]
        return self.cost

    def check_claims(self) -> None:
        """Say first of all if a crewmate has taken what this was to be paid with."""
        if self.turn:
            claimed = (self.picks.get("pay"), self.picks.get("with"))
            for source in pool.sources(self.fight, self.turn, self.payer, self.partner):
                self.require(source.why_not if source.id in claimed else "")

    def _check_moment(self) -> None:
        fight, unit = self.fight, self.unit
        if self.action.section == TOOLS:
            return
        if fight.round is None:
            self.hold("The fight has not begun.")
        elif self.readied:
            owner = self.readied.source
            if owner and not self.seat.is_gm and owner != self.seat.key and not self.seat.is_offline(owner):
                self.hold(f"That is {fight.units[owner].name}'s readied action.")
            self.hold("" if figures.can_react(fight, unit) else f"{unit.name} cannot react.")
        elif not self.turn and not self.action.anytime:
            self.hold(f"It is not {unit.name}'s turn.")
        if not self.seat.is_gm:
            self.hold(figures.why_senseless(fight.units[self.seat.key]))
        if (held := flagged(unit, "only escape")) and self.action.name not in WHILE_PINNED:
            self.hold(f"{unit.name} is {held}.")
        if fight.prompt:
            self.hold(waiting.waiting_text(fight, self.seat))
        if self.cost != "own":
            self.hold(figures.why_inert(fight, unit))

    @cached_property
    def operators(self) -> tuple[str, ...]:
        """Whose figures the action uses. The first to want them settles how it is paid for."""
        if self.readied:
            return (self.readied.source,) * bool(self.readied.source)
        own = (self.seat.key,) * (self.unit.is_mech and not self.seat.is_gm)
        if self.cost in ("free", "own"):
            return ()
        if not self.turn:
            return own
        self._check_limits()
        found = pool.sources(self.fight, self.turn, self.payer, self.partner)
        if self.cost == "move":
            paid = [self._pay("pay", "Pay with", sorted(found, key=lambda source: source.kind != "move"))]
        else:
            paid = [self._pay("pay", "Pay with", [source for source in found if source.kind == "standard"])]
        if self.cost == "full" and paid[0]:
            rest = sorted(
                (source for source in found if source is not paid[0]), key=lambda source: source.kind == "move"
            )
            paid.append(self._pay("with", "And with", self._with_invitation(rest, paid[0])))
        self.is_proposal = any(source and source.id == CREWMATE for source in paid)
        self.paid_with = [source.id for source in paid if source]
        return tuple(source.operator for source in paid if source and source.operator) if paid[0] else own

    def _check_limits(self) -> None:
        assert self.turn
        self.hold(pool.why_pool_closed(self.fight, self.turn))
        if self.cost == "full" and (limit := pool.only_one_action(self.fight, self.unit)):
            self.hold(f"No full actions: {limit}.")
        if self.cost != "move" and (limit := flagged(self.unit, "only moves")):
            self.hold(f"{self.unit.name} is {limit}.")
        if self.moves > 1 and self.fight.rules.full_move_counts_once:
            self.moves = 1
        if self.moves and self.turn.moves + self.moves > self.turn.move_limit:
            self.hold(f"At most {self.turn.move_limit} movement actions a turn; {self.turn.moves} used.")

    def _with_invitation(self, rest: list[pool.Source], first: pool.Source) -> list[pool.Source]:
        assert self.turn
        turn, fight = self.turn, self.fight
        mates = [mate for mate in pool.waiting_for(fight, turn) if mate.id != self.seat.key and mate.aboard]
        if (
            self.is_request
            or first.id != self.seat.key
            or not any(pool.has_own_turn(fight, turn, mate) for mate in mates)
        ):
            return rest
        grants = [source for source in rest if source.kind == "standard"]
        return [*grants, pool.Source(CREWMATE, "standard", "Ask a crewmate"), *rest[len(grants) :]]

    def _pay(self, name: str, label: str, found: list[pool.Source]) -> pool.Source | None:
        wanted = self.picks.get(name)
        usable = [source for source in found if not source.why_not]
        if not usable:
            need = "A full action needs a second action." if name == "with" else ""
            self.hold(need or next((source.why_not for source in found), "There is no such action to spend."))
            return None
        # Operators whom no player runs are all alike, so one of them stands for the rest.
        hired = [source for source in usable if source.operator and not self.fight.units[source.operator].seated]
        shown = [source for source in found if source.id == wanted or (source in usable and source not in hired[1:])]
        choices = [Choice(s.id, "Your action" if s.id == self.seat.key else s.label, why_not=s.why_not) for s in shown]
        chosen = self.choose(name, label, choices, default=True, pinned=True)
        return next(source for source in shown if source.id == chosen)
