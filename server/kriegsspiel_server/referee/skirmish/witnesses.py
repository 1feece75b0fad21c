"""Telling each leader what happens, as far as he sees it or it is called out to him."""

from collections.abc import Iterator
from contextlib import contextmanager

from kriegsspiel_server.knowledge.state import Mustered, Witnessed
from kriegsspiel_server.model.events import Counted, Happened
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.scenes import OUTWARD, Doing, Figure, Glimpse, Moment, Scene
from kriegsspiel_server.referee.perception.observation import watchers
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.observation import look
from kriegsspiel_server.referee.skirmish.sight import Sight
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, bearing
from kriegsspiel_shared.rulebook.skirmish import Posture

_TRUTH = ""
"""The reader who sees everything."""


class Chronicle:
    def __init__(self, pulse: Pulse) -> None:
        self._pulse, self._sight, self._readers = pulse, Sight(pulse), watchers(pulse)
        self._count: Counted | None = None
        self._scenes: dict[str, list[tuple[Counted | None, list[Glimpse]]]] = {}

    @contextmanager
    def exchange(self) -> Iterator[None]:
        self.close()
        yield
        self.close(exchange=True)

    def at_count(self, count: Counted | None) -> None:
        self._count = count

    def close(self, *, exchange: bool = False) -> None:
        for reader, counts in self._scenes.items():
            moments = (
                Moment(tuple(seen), count.count if count and not reader else None, count.extra)
                if count
                else Moment(tuple(seen))
                for count, seen in counts
            )
            scene = Scene(tuple(moments), exchange)
            if reader:
                self._pulse.teach(reader, Witnessed(scene))
            else:
                self._pulse.events.append(Happened(counts[0][1][0].who.friend or "", scene))
        self._scenes, self._count = {}, None

    def shown(self, unit: Unit) -> None:
        """He has moved. A leader who has caught sight of him looks, and so keeps track of him."""
        for reader in self._readers:
            if not self._pulse.are_friends(self._pulse.units[reader], unit):
                self._make_out(reader, self._pulse.party(reader), unit)

    def tell(
        self,
        unit: Unit,
        doing: Doing,
        at: Hex | None = None,
        whom: Unit | None = None,
        *,
        repeating: bool = False,
        detail: str = "",
        unwitting: bool = False,
    ) -> None:
        """`unwitting` means that he is watched and does not know it. His side is then not told."""
        pulse = self._pulse
        other = Figure(whom.at, whom.id) if whom else None
        self._add(_TRUTH, Glimpse(Figure(unit.at, unit.id), doing, at, other, repeating, detail))
        for reader in self._readers:
            party = pulse.party(reader)
            heard = any(each.id == unit.id for each in party)
            if not party or not (heard or doing in OUTWARD):
                continue
            if unwitting and pulse.are_friends(pulse.units[reader], unit):
                continue
            who = self._make_out(reader, party, unit)
            other = self._make_out(reader, party, whom) if whom else None
            if heard:
                self._add(reader, Glimpse(who or Figure(), doing, at, other, repeating, detail))
            elif who := who or (self._shots(reader, unit) if doing is Doing.FIRES else None):
                gait = detail if doing is Doing.DASHES else ""
                self._add(reader, Glimpse(who, doing, whom=other, detail=gait))

    def burst(self, thrower: Unit, spot: Hex) -> None:
        self._add(_TRUTH, Glimpse(Figure(thrower.at, thrower.id), Doing.BURSTS, spot))
        for reader in self._readers:
            party = self._pulse.party(reader)
            if party and (sound := self._sound(reader, spot)):
                seen = any(self._sight.sees_into(e, spot, Posture.STANDING, True) for e in party)
                self._add(reader, Glimpse(sound, Doing.BURSTS, spot if seen else None))

    def last_words(self, unit: Unit, as_it_will_be: Unit) -> None:
        """Those who could hear him as he fell know how he lies."""
        news = self._pulse.as_friend(as_it_will_be)
        for reader in self.who_can_hear(unit):
            self._pulse.teach(reader, Mustered((news,)))

    def who_can_hear(self, unit: Unit) -> list[UnitId]:
        party = self._pulse.party
        return [r for r in self._readers if any(each.id == unit.id for each in party(r))]

    def at_his_side(self, unit: Unit, doing: Doing) -> None:
        """For what befalls a man who cannot speak. It takes a friend near him to know."""
        pulse, glimpse = self._pulse, Glimpse(Figure(unit.at, unit.id), doing)
        self._add(_TRUTH, glimpse)
        for reader in self._readers:
            metres = self._sight.best_look(pulse.party(reader), unit)
            near = metres is not None and metres <= pulse.rules.for_skirmish.voice.metres
            if near and pulse.units[reader].side == unit.side:
                self._add(reader, glimpse)

    def aside(self, reader: UnitId, unit: UnitId, doing: Doing, whom: UnitId | None = None) -> None:
        """For one leader alone, of friends whom he knows of."""
        other = Figure(friend=whom) if whom else None
        for each in (_TRUTH, reader):
            self._add(each, Glimpse(Figure(friend=unit), doing, whom=other))

    def _add(self, reader: str, glimpse: Glimpse) -> None:
        counts = self._scenes.setdefault(reader, [])
        if not counts or counts[-1][0] is not self._count:
            counts.append((self._count, []))
        counts[-1][1].append(glimpse)

    def _make_out(self, reader: UnitId, party: list[Unit], unit: Unit) -> Figure | None:
        pulse = self._pulse
        if not any(each.id == unit.id or self._sight.sees(each, unit) for each in party):
            return None
        friendly = pulse.are_friends(pulse.units[reader], unit)
        if friendly and unit.id in pulse.outlook(reader).friends:
            return Figure(unit.at, unit.id)
        contact = None if friendly else self._contact(reader, unit)
        if contact is None or contact.at != unit.at:
            looked, pulse.watches[reader] = look(pulse, reader)
            pulse.teach(reader, looked)
        return Figure(unit.at, unit.id) if friendly else self._contact(reader, unit)

    def _contact(self, reader: UnitId, unit: Unit) -> Figure | None:
        watch = self._pulse.watches.get(reader)
        track = watch.tracks.get(unit.id) if watch else None
        for each in self._pulse.knowledge[reader].contacts if track else ():
            if track and each.in_sight and each.track == track.number:
                return Figure(
                    each.at, contact=each.number, kind=each.looks.kind, name=each.looks.name
                )
        return None

    def _shots(self, reader: UnitId, firer: Unit) -> Figure | None:
        sound, pulse = self._sound(reader, firer.at), self._pulse
        if sound and pulse.are_friends(pulse.units[reader], firer):
            return Figure(kind=firer.kind, bearing=sound.bearing, ours=True)
        return sound

    def _sound(self, reader: UnitId, spot: Hex) -> Figure | None:
        here, carries = self._pulse.figure(reader).at, self._pulse.rules.sight.muskets_heard_metres
        heard = self._pulse.ground.metres(here, spot) <= carries
        return Figure(bearing=bearing(here, spot)) if heard else None
