"""Refusing what, as far as the writer knows, a person cannot do."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.model.skirmish_orders import GAITS, Act, Verb
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Morale

_MOST_ACTS = 12
_WITH_HANDS = (Verb.AID, Verb.LIFT, Verb.OPEN, Verb.SHUT)


def check_acts(outlook: Outlook, man: Friend, acts: Sequence[Act]) -> None:
    if man.id not in (outlook.figure.id, outlook.me.id) and not outlook.is_under(
        man, outlook.me.id
    ):
        leader = outlook.leader_for(man).name
        text = f"{man.name} is not under your command. You may 'write {leader}: ...' instead."
        raise RefusalError(Code.NOT_YOURS, text)
    if man.presence is Presence.GONE:
        raise RefusalError(Code.GONE, f"{man.name} is no longer on the field.")
    if man.morale is Morale.BROKEN:
        raise RefusalError(Code.CANNOT, f"{man.name} is down, and can do nothing.")
    if len(acts) > _MOST_ACTS:
        raise RefusalError(Code.TOO_LONG, f"A man can remember at most {_MOST_ACTS} things.")
    for act in acts[:-1]:
        if act.endless:
            words = Phrasing.among(outlook.theatre, outlook.friends).task(act)
            raise RefusalError(
                Code.CANNOT, f"'{words}' has no end, so what follows would never begin."
            )
    if sum(act.verb is Verb.THROW for act in acts) > man.body.grenades:
        raise RefusalError(
            Code.CANNOT, f"{man.name} has no grenade{' for that' if man.body.grenades else ''}."
        )
    for act in acts:
        _check(outlook, man, act)


def _check(outlook: Outlook, man: Friend, act: Act) -> None:
    terrain = outlook.ground.at(act.at) if act.at else None
    if act.verb in (Verb.FIRE, Verb.RELOAD) and man.body.weapon is None:
        raise RefusalError(Code.CANNOT, f"{man.name} has no gun.")
    if act.verb in _WITH_HANDS and outlook.kind(man).beast:
        raise RefusalError(Code.CANNOT, f"A {outlook.kind(man).noun} cannot do that.")
    if act.friend == man.id and act.verb is not Verb.AID:
        raise RefusalError(Code.CANNOT, f"{man.name} cannot do that to himself.")
    if act.verb in (Verb.OPEN, Verb.SHUT) and not (terrain and terrain.swings_to):
        raise RefusalError(
            Code.CANNOT, f"There is no door {f'at {act.at}' if act.at else 'there'}."
        )
    if act.verb in (*GAITS, Verb.DIVE, Verb.CHARGE) and terrain and not terrain.passable:
        text = f"{act.name or act.at} is {terrain.name}, where nobody can go."
        raise RefusalError(Code.IMPASSABLE, text)
