"""The referee's working copy of a game while one pulse is resolved, and the hooks in which the
scales differ. `scales.py` chooses the subclass."""

# A hook with no body is a step that a scale may leave out.
# ruff: noqa: B027

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Final

from kriegsspiel_server.knowledge.learning import learn
from kriegsspiel_server.knowledge.outlook import Outlook, Theatre
from kriegsspiel_server.knowledge.state import Knowledge, Looked, Mustered, Observation, Witnessed
from kriegsspiel_server.model.events import Event, Happened
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Instruction, Letter
from kriegsspiel_server.model.news import Befell, Cause, Fate, Friend, Incident, Named, Presence
from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.referee.dice.roll_keys import RollKeys
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.rules.voice import hears, voices
from kriegsspiel_server.world.game import Courier, Game, Tracking, outlook_of
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, bounds, disc
from kriegsspiel_shared.rulebook.battle import Kind

if TYPE_CHECKING:
    from kriegsspiel_server.referee.perception.eyesight import Eyesight

Desks = Mapping[UnitId, Sequence[Entry]]


class Pulse(ABC):
    written_reports = True
    """Whether leaders save what they notice for a report."""
    staff_work = True
    """Whether an order that arrives goes to an inbox first. If not, it is obeyed at once."""

    def __init__(self, game: Game, dice: Dice, played: frozenset[UnitId] = frozenset()) -> None:
        self.setup, self.world = game.setup, game.world
        self.ground, self.rules = game.theatre.ground, game.setup.theatre.rules
        self.camps = game.setup.theatre.camps
        self.played = played
        self.units = dict(game.world.units)
        self.watches = dict(game.world.watches)
        self._knowledge = dict(game.knowledge)
        self.knowledge: Final[Mapping[UnitId, Knowledge]] = self._knowledge
        """Only `teach` changes it."""
        self.events: list[Event] = []
        self.roll_keys = RollKeys(dice)
        self._standing: dict[Hex, list[UnitId]] = {}
        self._under: dict[UnitId | None, list[UnitId]] = {}
        for unit in self.units.values():
            if not unit.leads:
                self._under.setdefault(unit.leader, []).append(unit.id)
            if unit.present:
                self._standing.setdefault(unit.at, []).append(unit.id)
        # What has happened so far in this pulse.
        self.friction: dict[UnitId, bool] = {}
        """Each unit that has been in combat, and whether it passed its test."""
        self.extras: dict[UnitId, int] = {}
        """The extra actions that simple friction has given, and that are not yet spent."""
        self.unpaid: set[UnitId] = set()
        """By the flat chart, those who may only defend themselves."""
        self.moved: set[UnitId] = set()
        self.charged: set[UnitId] = set()
        self.fired: dict[UnitId, Hex] = {}
        """Each unit that has fired, and from where."""
        self.hitched: set[UnitId] = set()
        """The persons whose failure for friction has been told of."""
        self.began_reloading: set[UnitId] = set()
        self.lost: Counter[UnitId] = Counter()
        self.blows: dict[UnitId, list[tuple[Hex, Cause]]] = {}
        """Where each body of troops has lost men in the fighting, and why."""
        self.ends = game.world.clock
        """When what is being resolved will be over. An override takes no time."""
        self.commanded: dict[UnitId, list[UnitId]] = {}
        """Each leader whom a command has reached, and whose it was."""
        self.delivered: list[Letter] = []
        self.settled: set[UnitId] = set()
        """Those whose morale the umpire has corrected. They do not go on to rally."""

    # The steps that `resolve.py` calls, in order.

    @abstractmethod
    def sides_act(self, sides: Sequence[SideId], desks: Desks, *, reprice: bool) -> None:
        """`reprice` is true if new pools were rolled after the orders were written."""

    def after_fighting(self) -> None:
        """Generals may be hit, and troops tire or rest."""

    def hours_pass(self) -> None:
        """What happens at fixed times of the day."""

    def between_pulses(self) -> None:
        """What goes on while nobody acts: letters travel, and in a skirmish wounds get worse."""

    def leaders_take_stock(self) -> None:
        """They listen for firing, and see which of their tasks are done."""

    def leaders_report(self) -> None:
        """They write to those above them."""

    def sides_share_sight(self) -> None:
        """With `fog = "side"`, each passes on what he sees, unless `party` has done that."""

    # The other hooks.

    @staticmethod
    def window_seconds(theatre: Theatre, clock: Time) -> int:
        """How much of the game's time the next window covers, unless it is cut short."""
        return theatre.rules.pulse_seconds

    @property
    def truce(self) -> bool:
        """Whether it is a time at which nobody fights, and no leader departs from his orders."""
        return False

    @abstractmethod
    def party(self, leader: UnitId) -> list[Unit]:
        """Those who see for a leader: himself, and those who can tell him at once."""

    @abstractmethod
    def in_radius(self, unit: Unit, at: Hex | None = None) -> bool:
        """Whether its leader can direct a unit, where it is or in another hex."""

    def witnesses(self, unit: Unit, known: UnitId | None) -> list[UnitId | None]:
        """Who learns at once what happens to a unit. `known` is one whom the caller has found."""
        return [known or self.witness(unit)]

    @abstractmethod
    def look(self, owner: UnitId, eyesight: "Eyesight") -> tuple[Looked, Tracking]:
        """What a leader sees now. It does not change his knowledge."""

    @abstractmethod
    def send(self, letter: Letter, copies: int = 1) -> None:
        """Start a letter on its way to someone who is not at hand."""

    @abstractmethod
    def impose_order(self, leader: UnitId, instruction: Instruction) -> bool:
        """Put the umpire's order into effect at once. False if the unit has a later one."""

    def after_override(self) -> None:
        """What must follow at once when the umpire has changed something."""

    # The same at every scale.

    def game(self) -> Game:
        world = evolve(self.world, units=dict(self.units), watches=dict(self.watches))
        return Game(self.setup, world, dict(self.knowledge))

    def put(self, unit: Unit) -> Unit:
        old = self.units[unit.id]
        if old.at != unit.at or old.presence is not unit.presence:
            if old.present:
                self._standing[old.at].remove(unit.id)
            if unit.present:
                self._standing.setdefault(unit.at, []).append(unit.id)
        self.units[unit.id] = unit
        return unit

    def enlist(self, unit: Unit) -> Unit:
        """Add a unit, or put one under another leader."""
        if old := self.units.get(unit.id):
            self._under[old.leader] = [u for u in self._under.get(old.leader, ()) if u != unit.id]
        else:
            self.units[unit.id] = evolve(unit, presence=Presence.EXPECTED)
        if not unit.leads:
            self._under.setdefault(unit.leader, []).append(unit.id)
        return self.put(unit)

    def kind(self, unit: Unit) -> Kind:
        return self.rules.kinds[unit.kind]

    def skills(self, unit: Unit) -> dict[str, int]:
        return self.kind(unit).skills_with(unit.skills)

    def is_players_own(self, unit: Unit) -> bool:
        return any(unit.id in (seat, self.units[seat].command.figure) for seat in self.played)

    def figure(self, leader: UnitId) -> Unit:
        """A leader, or the person who has taken his place."""
        return self.units[self.units[leader].command.figure or leader]

    def in_earshot(self, speaker: Unit) -> list[Unit]:
        """The persons of his side who can hear him and answer, by voice or radio, with himself."""
        if not (speaker.present and speaker.man.awake):
            return []
        rules = self.rules.for_skirmish.voice
        awake = [unit for unit in self.on_field(speaker.side) if unit.man.awake]
        radios = (unit.at for unit in awake if unit.body.radio and not unit.man.radio_dead)
        spoken_at = voices(rules, self.ground, speaker.at, radios)
        return [unit for unit in awake if hears(rules, self.ground, spoken_at, unit.at)]

    def add_couriers(self, *couriers: Courier) -> None:
        self.world = evolve(self.world, couriers=(*self.world.couriers, *couriers))

    def as_friend(self, unit: Unit) -> Friend:
        return unit.as_friend(self.rules, self.world.clock)

    def remake(self, spot: Hex, symbol: str) -> None:
        changes = dict(self.world.terrain) | {spot: symbol}
        self.world = evolve(self.world, terrain=tuple(changes.items()))
        self.ground = self.game().theatre.ground

    def on_field(self, side: SideId | None = None) -> list[Unit]:
        present = Presence.PRESENT
        return [u for u in self.units.values() if u.presence is present and side in (None, u.side)]

    def on_field_near(self, spots: Iterable[Hex], hexes: int) -> list[Unit]:
        """All within so many hexes of any of the spots, and some that are further."""
        west, east, north, south = bounds(spots, hexes)
        return [
            unit
            for unit in self.units.values()
            if north <= unit.at[1] <= south and west <= unit.at[0] <= east and unit.present
        ]

    def standing_in(self, spot: Hex) -> list[Unit]:
        return [self.units[unit] for unit in self._standing.get(spot, ())]

    def troops_within(self, spot: Hex, reach: int) -> Iterator[Unit]:
        """Nearest first."""
        for near in disc(spot, reach):
            for unit in self._standing.get(near, ()):
                if self.kind(self.units[unit]).troops:
                    yield self.units[unit]

    def enemies_within(self, side: SideId, spot: Hex, reach: int) -> list[Unit]:
        camp = self.camps[side]
        return [unit for unit in self.troops_within(spot, reach) if unit.side not in camp]

    def are_friends(self, one: Unit, other: Unit) -> bool:
        return other.side in self.camps[one.side]

    def in_contact(self, side: SideId, spot: Hex) -> bool:
        """Whether unbroken enemy troops are next to a hex."""
        return any(not enemy.broken for enemy in self.enemies_within(side, spot, 1))

    def has_room(self, unit: Unit, spot: Hex) -> bool:
        """A hex holds one body of troops, with guns and generals, and never enemies together."""
        return not any(
            self.kind(other).fills_hex and self.kind(unit).fills_hex
            if self.are_friends(unit, other)
            else self.kind(other).troops and not (other.down or unit.down)
            for other in self.standing_in(spot)
            if other.id != unit.id
        )

    def units_of(self, leader: UnitId) -> list[Unit]:
        units = (self.units[unit] for unit in self._under.get(leader, ()))
        return [unit for unit in units if unit.present and not unit.leads]

    def leader_of(self, unit: Unit) -> Unit:
        return unit if unit.leads or unit.leader is None else self.units[unit.leader]

    def chain_above(self, unit: Unit) -> Iterator[Unit]:
        """Its leader, his leader, and so on up to the commander."""
        while unit.leader is not None:
            yield (unit := self.units[unit.leader])

    def depth(self, unit: UnitId) -> int:
        return len(list(self.chain_above(self.units[unit])))

    def radius(self, leader: Unit) -> int:
        return self.rules.command.leader_radius_hexes(leader.command.rating, self.ground)

    def outlook(self, leader: UnitId) -> Outlook:
        return outlook_of(self.setup, self.world, self.units[leader].side, self.knowledge[leader])

    def teach(self, owner: UnitId, observation: Observation) -> None:
        self._knowledge[owner] = learn(self.knowledge.get(owner) or Knowledge(owner), observation)

    def witness(self, unit: Unit) -> UnitId | None:
        """Who would know at once what happens to a unit: its leader, itself, or nobody."""
        if self.in_radius(unit):
            return self.leader_of(unit).id
        return unit.id if unit.id in self.knowledge else None

    def note(self, unit: Unit, incident: Incident, witness: UnitId | None = None) -> None:
        if isinstance(incident, Named) and not self.kind(unit).troops:
            incident = evolve(incident, name=unit.name)
        self.events.append(Happened(unit.id, incident))
        for each in filter(None, self.witnesses(unit, witness)):
            self.teach(each, Witnessed(incident))
            self.teach(each, Mustered((self.as_friend(self.units[unit.id]),)))

    def befall(self, unit: Unit, fate: Fate, cause: Cause | None = None) -> None:
        self.note(unit, Befell(unit.id, fate, unit.at, cause))
