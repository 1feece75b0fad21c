"""News on campaign: what is reported at once, who knows of a battle, and keeping in touch."""

from kriegsspiel_server.knowledge.state import Knowledge, NearBattle
from kriegsspiel_server.model.news import Befell, Clashed, Fate, Finished, Fought, Sighted
from kriegsspiel_server.model.orders import Join, Support
from kriegsspiel_server.referee.perception.observation import watchers
from kriegsspiel_server.referee.post.reports import tell_where
from kriegsspiel_server.referee.pulse import Pulse


def followers_keep_touch(pulse: Pulse) -> None:
    """Aides tell a leader where to find the friend whom he is to join or support, if that friend
    is within two pulses' ride."""
    reach = 2 * pulse.rules.post.courier.road
    for leader in watchers(pulse):
        me = pulse.units[leader]
        if me.duty and isinstance(task := me.duty.task, Join | Support):
            friend = pulse.units[task.unit]
            if friend.present and pulse.ground.metres(me.at, friend.at) <= reach:
                tell_where(pulse, friend, leader)


def battles_are_noted(pulse: Pulse) -> None:
    for owner, known in list(pulse.knowledge.items()):
        if known.hears_guns or any(isinstance(each, Fought | Clashed) for each in known.fresh):
            pulse.teach(owner, NearBattle(pulse.world.clock))


def is_urgent(known: Knowledge) -> bool:
    """A leader reports once in a watch, unless he has just found the enemy, or has troops who
    have run or have done their task."""
    news = known.unreported
    first_contact = 0 < len(known.contacts) <= sum(isinstance(each, Sighted) for each in news)
    ran = any(isinstance(each, Befell) and each.fate is Fate.BROKE for each in news)
    return first_contact or ran or any(isinstance(each, Finished) for each in news)
