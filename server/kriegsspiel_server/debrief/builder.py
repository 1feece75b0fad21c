"""From a stored game to its debrief."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from kriegsspiel_server.debrief import map_marks
from kriegsspiel_server.debrief.charts import points_spent, tally
from kriegsspiel_server.debrief.dice_audit import audit
from kriegsspiel_server.debrief.letters import correspondence, passages
from kriegsspiel_server.debrief.scales import for_scale
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.debrief.story import Chapter, Story
from kriegsspiel_server.debrief.turning_points import turning_points
from kriegsspiel_server.model import events
from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.store.game_file import StoredState
from kriegsspiel_server.table import code_holders
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.table.output.results import result
from kriegsspiel_server.umpire.true_picture import true_account
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.ages import ages
from kriegsspiel_shared.console import Happening
from kriegsspiel_shared.debrief import Debrief, Leader, Mark, Ruling, Step
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import altered
from kriegsspiel_shared.view import UMPIRE, ObjectiveView

MOST_STEPS = 200
"""A longer game has several pulses to a step."""
_ROUTINE = events.Rolled | events.Tested | events.Commanded | events.Decided | events.Noticed


def debrief(past: StoredGame, claimed_hashes: Sequence[str] = ()) -> Debrief:
    end, stepper = past.table.game, _Stepper(past)
    steps, chapters = zip(*map(stepper.read, _grouped(past.pulses)), strict=True)
    scale = for_scale(past.theatre.rules)
    story = Story(end, chapters, scale.known_within)
    post = list(correspondence(past, story, has_couriers=scale.has_couriers))
    letters = tuple(each.dispatch for each in post)
    # A command keeps the name of its first general.
    leaders = {u.id: u for each in reversed(chapters) for u in each.units.values() if u.leads}
    briefing = seat_views.briefing(past.table, UMPIRE)
    ground = altered(briefing.ground, (), named=end.world.named)
    return Debrief(
        briefing=evolve(briefing, ground=ground, suggestions=(), help={}),
        result=result(end),
        leaders=tuple(Leader(u.id, u.name, u.side, u.leader) for u in leaders.values()),
        marks=tuple(stepper.numbers),
        steps=tuple(evolve(step, post=tuple(passages(letters, n))) for n, step in enumerate(steps)),
        letters=letters,
        turning_points=turning_points(scale.moments(story, post)),
        overrides=tuple(_overrides(past)),
        audit=audit(past, claimed_hashes),
        underlay=past.file.picture(past.theatre.underlay),
    )


def _grouped(pulses: Sequence[list[StoredState]]) -> Iterator[list[StoredState]]:
    """The set-up is a step by itself."""
    stride = max(1, -(-(len(pulses) - 1) // MOST_STEPS))
    yield pulses[0]
    for first in range(1, len(pulses), stride):
        yield [leaf for pulse in pulses[first : first + stride] for leaf in pulse]


def _overrides(past: StoredGame) -> Iterator[Ruling]:
    living = set(past.table.session.line_of_play())
    for each in past.file.overrulings():
        text = f"{each.line} → {each.result}" + (" (Undone.)" if each.undone else "")
        text += "" if each.window in living else " (Rewound.)"
        yield Ruling(each.clock, code_holders.name_of(each.by), text)


class _Stepper:
    def __init__(self, past: StoredGame) -> None:
        self._past, self._spent = past, Counter[UnitId]()
        self._before: Game | None = None
        self.numbers: dict[Mark, int] = {}

    def _numbered(self, found: Iterable[Mark]) -> tuple[int, ...]:
        return tuple(self.numbers.setdefault(mark, len(self.numbers)) for mark in found)

    def read(self, leaves: list[StoredState]) -> tuple[Step, Chapter]:
        past, theatre = self._past, self._past.theatre
        game = past.file.state_in(leaves[-1]).within(past.setup)
        happened = past.events(leaves)
        self._spent += points_spent(happened)
        world = game.world
        notable = [
            each for each in happened if not isinstance(each, _ROUTINE) and _stands(game, each)
        ]
        present = [unit for unit in world.units.values() if unit.present]
        outlooks = {u.id: game.outlook(u.id) for u in world.units.values() if u.leads}
        truth = self._numbered(map_marks.mark_of(theatre, unit, unit.side) for unit in present)
        beliefs = {who: list(map_marks.believed(his)) for who, his in outlooks.items()}
        moments = (mark.as_of for marks in beliefs.values() for mark in marks if mark.as_of)
        marked = list(zip(truth, present, strict=True))
        # A leader knows an enemy only by his looks, so anyone in the hex bears him out.
        there = {(who, unit.at) for unit in present for who in (unit.id, None)}
        step = Step(
            clock=theatre.iso(world.clock),
            window=leaves[-1].window,
            turn=world.turn,
            truth=truth,
            beliefs={who: self._numbered(marks) for who, marks in beliefs.items()},
            holders=world.holders,
            terrain=world.terrain,
            shots=tuple(dict.fromkeys(_shots(self._before or game, game, notable))),
            happened=tuple(Happening(each.text, each.at) for each in true_account(game, notable)),
            tallies={side: tally(game, side, self._spent) for side in theatre.sides},
            ages=ages(moments, theatre.iso(world.clock), theatre.rules.pulse_seconds),
            unplaced={
                who: tuple(number for number, unit in marked if map_marks.is_unplaced(his, unit))
                for who, his in outlooks.items()
            },
            mistaken={
                who: self._numbered(mark for mark in marks if (mark.unit, mark.at) not in there)
                for who, marks in beliefs.items()
            },
            fronts=tuple(map_marks.fronts_of(theatre, present)),
            objectives=tuple(
                ObjectiveView(place.name, place.at, place.points, world.holders.get(place.name))
                for place in game.theatre.ground.objectives
            ),
        )
        contacts = {who: tuple(c.at for c in his.enemies) for who, his in outlooks.items()}
        couriers = {(c.letter.sender, c.letter.number): c.at for c in world.couriers}
        self._before = game
        return step, Chapter(world.clock, world.units, world.holders, contacts, couriers, notable)


def _stands(game: Game, event: Event) -> bool:
    """False for an event of a unit that the umpire added and then removed."""
    return not isinstance(event, events.Happened) or event.unit in game.world.units


def _shots(before: Game, now: Game, happened: Iterable[Event]) -> Iterator[tuple[Hex, Hex]]:
    spots = {unit.id: unit.at for game in (now, before) for unit in game.world.units.values()}
    for event in happened:
        if isinstance(event, events.Moved):
            spots[event.unit] = event.path[-1]
        elif isinstance(event, events.Fired | events.Charged):
            yield spots[event.unit], event.at
