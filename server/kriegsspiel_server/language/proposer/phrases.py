"""Joining tags into times, troops and places, where that takes the clock, the muster or the map."""

from itertools import chain

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar import landscape
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer.rewriting import rewritten
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, troops
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.geometry.hexes import distance, extreme

_BESIDE = 3


def phrased(outlook: Outlook, tags: list[Tag]) -> list[Tag]:
    """With a full stop at each end, so that no rule needs a case for the edge of the line."""
    end = tags[-1].end if tags else 0
    stops = [Tag("joint", "stop", 0, 0, "first"), *tags, Tag("joint", "stop", end, end)]
    return rewritten(outlook, "phrases", stops, _LOOKUPS)


def of_arm(outlook: Outlook, leader: Friend, arm: str) -> tuple[Friend, ...]:
    """His troops of one arm. A leader who has mostly that arm stands for his own."""
    alike = [f for f in outlook.subordinates if f.kind == arm and outlook.is_under(f, leader.id)]
    commands = {unit.leader: outlook.leader_for(unit) for unit in alike}.values()
    kinds = ((each, [unit.kind for unit in outlook.units_of(each)]) for each in commands)
    share = 0.5 if leader.id == outlook.me.id else 0.75
    return tuple(each for each, his in kinds if his.count(arm) > share * len(his)) or tuple(alike)


def _hour(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    """'At three' is the morning's or the afternoon's, whichever is the likelier."""
    hour, now = tags[at].value, outlook.theatre.moment(outlook.clock).hour
    late = hour < min(12, max(3, now)) or any(t.value == "pm" for t in tags[at : at + 4])
    late = late and hour < 12 and all(tag.value != "dawn" for tag in tags[at : at + 5])
    text = f"{int(hour) + 12 * late:02}:{tags[at].form or '00'}"
    return Tag("time", text, 0, 0) if hour in range(1, 24) else NOTHING


def _next_dawn(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    is_day = outlook.theatre.moment(outlook.clock).hour >= outlook.rules.sight.dawn_hour
    return tags[at]._replace(value="dawn tomorrow") if is_day else NOTHING


def _commandant(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    posts = [each.at for each in outlook.ground.places if each.name == tags[at + 2].value]
    return troops(outlook, [each for each in outlook.subordinates if each.at in posts][-1:])


def _own_unit(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    """'Milhaud's cuirassiers', or 'Picton's 5th Division'."""
    leader, part = tags[at].value[0], tags[at + 1]
    if part.kind == "arm":
        named = names_in(outlook).meanings(key_of(f"{tags[at].text} {part.text}")).get("UNIT", ())
        if units := [each for each in named if isinstance(each, Friend)]:
            return troops(outlook, units)
        each = (of_arm(outlook, one, part.value) or [one] for one in tags[at].value)
        return troops(outlook, list(chain(*each)))
    if outlook.is_under(leader, part.value[0].id):
        return tags[at]
    return part if outlook.is_under(part.value[0], leader.id) or part.form == "me" else NOTHING


def _horse(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    words = set(tags[at].value.split())
    sort = [f for f in outlook.subordinates if words & set(key_of(f.name)) and f.kind == "cavalry"]
    return troops(outlook, sort)


def _link(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    """In 'Murat, Hussars to the mill', the first is only spoken to."""
    first, then = tags[at - 1].value[0], tags[at + 1].value[0]
    hails = first is not outlook.me and outlook.is_under(then, first.id)
    return NOTHING if hails else tags[at]._replace(kind="link")


def _listed(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    end = next(n for n in range(at, len(tags)) if tags[n].kind not in ("units", "link"))
    return troops(outlook, [u for tag in tags[at:end] if tag.kind == "units" for u in tag.value])


def _furthest(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    """'The northern bridge'."""
    sort = "crossing" if tags[at + 1].value in ("bridge", "ford") else tags[at + 1].value
    named = {each.at: each.name for each in landscape.places_like(outlook.ground, sort)}
    name = named and named[extreme(outlook.me.at, named, tags[at].value)]
    return Tag("place", name, 0, 0) if name else NOTHING


def _near(outlook: Outlook, feature: str, name: str) -> Tag:
    spots = [each.at for each in outlook.ground.places if each.name == name]
    alike = landscape.places_like(outlook.ground, feature)
    near = sorted((distance(each.at, spot), each.name) for each in alike for spot in spots)
    if not alike or (near and near[0][0] <= _BESIDE):
        return Tag("place", near[0][1] if near else name, 0, 0)
    return NOTHING


def _beside(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    """'The bridge at Aldenau' is beside it, and 'the town of Aldenau' is the place itself."""
    return _near(outlook, tags[at].value, tags[at + 2].value) or tags[at + 2]


def _named_before(outlook: Outlook, tags: list[Tag], at: int) -> Tag:
    """'The town' is the last that the dispatch has named, or is beside the last place."""
    alike = {each.name for each in landscape.places_like(outlook.ground, tags[at].value)}
    named = [tag for tag in reversed(tags[:at]) if tag.kind == "place"]
    beside = (_near(outlook, tags[at].value, tag.value) for tag in named[:1])
    only = (Tag("place", name, 0, 0) for name in alike if len(alike) == 1)
    return next(chain((tag for tag in named if tag.value in alike), only, beside), NOTHING)


_OF_TIMES_AND_PLACES = (_hour, _next_dawn, _furthest, _beside, _named_before)
_OF_TROOPS = (_commandant, _own_unit, _horse, _link, _listed)
_LOOKUPS = {f"@{each.__name__[1:]}": each for each in (*_OF_TIMES_AND_PLACES, *_OF_TROOPS)}
