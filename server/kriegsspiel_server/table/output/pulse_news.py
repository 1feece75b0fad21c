"""What a ruling brought to each leader: for his digest, and to wake him if he waits."""

from attrs import define, field

from kriegsspiel_server.model import events
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Letter, Report
from kriegsspiel_server.model.news import Incident, Received
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.world.game import Game


@define
class PulseNews:
    seen: list[Incident] = field(factory=list)
    post: list[Letter] = field(factory=list)
    quits: list[events.Quit] = field(factory=list)

    @property
    def tell_anything(self) -> bool:
        """Whether there is any news. An empty report is none."""
        reports = [letter.body for letter in self.post if isinstance(letter.body, Report)]
        told = (each for report in reports for each in report.incidents)
        news = any(not isinstance(each, Received) or each.stale for each in told)
        return bool(self.seen or self.quits) or len(reports) < len(self.post) or news


def letters_in(before: Game, ruling: Ruling) -> dict[tuple[UnitId, int], Letter]:
    """Every letter that the ruling could have delivered, by sender and number."""
    sent = (event.letter for event in ruling.events if isinstance(event, events.Sent))
    riding = (courier.letter for courier in before.world.couriers)
    return {(letter.sender, letter.number): letter for letter in (*riding, *sent)}


def news_by_seat(before: Game, ruling: Ruling) -> dict[UnitId, PulseNews]:
    """For each seat."""
    found = {seat: PulseNews() for seat in before.setup.seats}
    letters = letters_in(before, ruling)
    for event in ruling.events:
        match event:
            case events.Noticed(leader, _, incidents) if leader in found:
                found[leader].seen += incidents
            case events.Delivered(sender, number, to) if to in found:
                found[to].post.append(letters[sender, number])
            case events.Quit():
                for news in found.values():
                    news.quits.append(event)
            case _:
                pass
    return found
