"""The umpire's picture and log: things as they are."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import evolve

from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model import events
from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Letter, Report
from kriegsspiel_server.model.news import Clashed, Departed, Friend, Incident, Shook, Whim
from kriegsspiel_server.model.scenes import Scene
from kriegsspiel_server.views.news.digest_parts import casualties, first_few
from kriegsspiel_server.views.news.dispatches import letter_kind, letter_text
from kriegsspiel_server.views.news.incidents import account
from kriegsspiel_server.views.news.teller import Sentence, Teller
from kriegsspiel_server.views.picture import objectives, unit_view
from kriegsspiel_server.views.skirmish.scenes import SceneTeller
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.console import CourierView
from kriegsspiel_shared.text import capital, counted, listed, shortened
from kriegsspiel_shared.view import Picture

_GIST = 160


def true_picture(game: Game) -> Picture:
    theatre, world = game.theatre, game.world
    ground, phrasing = theatre.ground, _phrasing(game)
    views = (unit_view(phrasing, theatre, u.side, _as_it_is(game, u)) for u in world.units.values())
    return Picture(
        units=tuple(evolve(view, address=view.id) for view in views),
        contacts=(),
        objectives=objectives(theatre, world.holders),
        in_sight=tuple((row, 1, ground.columns) for row in range(1, ground.rows + 1)),
        command_radius_metres=None,
        terrain=world.terrain,
        places=world.named,
    )


def _as_it_is(game: Game, unit: Unit) -> Friend:
    friend = unit.as_friend(game.setup.theatre.rules, game.world.clock)
    return evolve(friend, arrives=unit.arrives, arrives_by=0) if friend.arrives_by else friend


def _phrasing(game: Game) -> Phrasing:
    return Phrasing(game.theatre, lambda unit: game.world.units[unit].name)


def true_order(game: Game, unit: Unit) -> str:
    return (unit.duty and _phrasing(game).duty(unit.duty)) or "hold"


def letter_id(letter: Letter) -> str:
    return f"{letter.sender}/{letter.number}"


def true_couriers(game: Game) -> tuple[CourierView, ...]:
    units, found = game.world.units, []
    for courier in game.world.couriers:
        letter, side = courier.letter, units[courier.letter.sender].side
        words = letter_text(game.theatre, game.setup.musters[side], letter)
        late = f" (held {counted(courier.delay, 'pulse')})" if courier.delay else ""
        text = (
            f"{units[letter.sender].name} to {units[letter.to].name}{late}, "
            f"{letter_kind(letter)}: {shortened(' '.join(words.split()), _GIST)}"
        )
        found.append(CourierView(letter_id(letter), side, courier.at, text))
    return tuple(found)


def reports_on_the_road(game: Game) -> list[Sentence]:
    units, found = game.world.units, []
    for courier in (each for each in game.world.couriers if isinstance(each.letter.body, Report)):
        letter, sender = courier.letter, units[courier.letter.sender]
        words = letter_text(game.theatre, game.setup.musters[sender.side], letter)
        heading = f"On the road, {letter_id(letter)} to {units[letter.to].name}"
        found.append(Sentence(f"{heading}: {words}", courier.at, sender.id))
    return found


class _Friends(Mapping[UnitId, Friend]):
    """Every unit as it now is. Few are asked for, so none is made ahead."""

    def __init__(self, game: Game) -> None:
        self._units, self._rules = game.world.units, game.setup.theatre.rules

    def __getitem__(self, unit: UnitId) -> Friend:
        return self._units[unit].as_friend(self._rules, 0)

    def __iter__(self) -> Iterator[UnitId]:
        return iter(self._units)

    def __len__(self) -> int:
        return len(self._units)


def true_account(game: Game, happened: Iterable[Event]) -> list[Sentence]:
    """What the referee did, beyond the public facts."""
    theatre, units = game.setup.theatre, game.world.units
    sentences: list[Sentence] = []
    wounds: list[Sentence] = []
    incidents: dict[str, list[Incident]] = {side: [] for side in theatre.sides}
    for event in happened:
        match event:
            case events.Decided(leader, score, whim) if whim is not Whim.CARRY_ON:
                text = f"{units[leader].name}, left to himself, rolls {score}: {whim}."
                sentences.append(Sentence(text, units[leader].at, leader))
            case events.Commanded(by, leader, price, reached):
                missed = "" if reached else ", but he is out of reach"
                pays = f"pays {price} to command" if price else "commands"
                text = f"{units[by].name} {pays} {units[leader].name}{missed}."
                sentences.append(Sentence(text, units[leader].at, by))
            case events.Waylaid(sender, _, to, at, captor):
                fate = f"taken by {units[captor].name}" if captor else "lost"
                text = f"A courier from {units[sender].name} to {units[to].name} is {fate}."
                sentences.append(Sentence(text, at, sender))
            case events.Captured(place, side):
                sentences.append(Sentence(f"{theatre.sides[side]} holds {place}."))
            case events.Happened(_, Scene() as scene):
                lines = SceneTeller(theatre, _Friends(game)).lines(scene)
                for number, line in enumerate(lines):
                    heading = "An exchange. " if scene.exchange and number == 0 else ""
                    sentences.append(evolve(line, text=heading + line.text))
            case events.Wounded(unit, _, location, grade) if grade and units[unit].person:
                text = f"{units[unit].name}'s wound: {location}, {grade}."
                wounds.append(Sentence(text, units[unit].at, unit))
            case events.Happened(_, Clashed(charging=False) | Shook()):
                pass  # The other side's account tells it.
            case events.Happened(unit, incident) if not isinstance(incident, Departed):
                incidents[units[unit].side].append(incident)
            case _:
                pass
    for side, own in incidents.items():
        teller = Teller(theatre, _Friends(game), None, "")
        sentences += [evolve(each, text=f"{side}: {each.text}") for each in account(teller, own)]
    return sentences + wounds


def true_pool_line(game: Game, event: events.Pooled) -> str:
    unit = game.world.units[event.leader]
    return f"{unit.name} ({unit.command.rating}) rolls {counted(event.points, 'point')}."


def true_digest(before: Game, now: Game) -> str:
    theatre, was = now.setup.theatre, before.world
    pairs = [(was.units[u.id], u) for u in now.world.units.values() if u.id in was.units]
    fallen = [
        f"{old.name} has fallen."
        for old, new in pairs
        if new.command.predecessors > old.command.predecessors
    ]
    taken = [
        f"{theatre.sides[side]} holds {place}."
        for place, side in now.world.holders.items()
        if side != was.holders.get(place)
    ]
    hurt = [(old, new) for old, new in pairs if _state(new) != _state(old)]
    losses = casualties(
        {old.id: old.as_friend(theatre.rules, 0) for old, _ in hurt},
        {new.id: new.as_friend(theatre.rules, 0) for _, new in hurt},
    )
    hit = (new for old, new in pairs if len(new.man.wounds) > len(old.man.wounds))
    wounded = (capital(f"{unit.name} is wounded.") for unit in hit if not unit.down)
    spent = (new for old, new in pairs if new.person and new.ammunition < old.ammunition)
    names = [unit.name for unit in spent if unit.body.betrayed]
    firing = [f"Firing: {listed(names)}."] if names else []
    return first_few((*fallen, *taken, *losses, *wounded, *firing))


def _state(unit: Unit) -> tuple[object, ...]:
    return unit.strength, unit.morale, unit.presence
