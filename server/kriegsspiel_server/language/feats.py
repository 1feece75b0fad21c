"""A heroic deed: the writer's own words, a risk, and perhaps a skill."""

import re

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar.scope import bad_value, cannot
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Feat, Order
from kriegsspiel_server.model.player_lines import Give, RefusalError
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.text import listed, shortened

_RISK = re.compile(
    r"(?:[,;.!(]\s*(?:at\s+)?risk\s*[:=]?\s*(?:of\s+)?|\s(?:at\s+)?risk\s*[:=]?\s*(?=[-+\u2212\u2013]))"
    r"([-+\u2212\u2013]?) ?([0-9]{1,9})\)?(?=\s*(?:[,;.!]|$|skill\b|using\b))",
    re.I,
)
_SKILL = re.compile(r"[,;.]?\s*\b(?:skill:?|using)\s+([^,;.!]{1,60})[,;.!\s]*$", re.I)
_LATER = re.compile(
    r"^(?:if|when|once|unless|after)\b|(?<!as )\bif\b"
    r"|\b(?:at|after) (?:\d\d?[:.]?\d\d\b(?!,\d)|\d\d? ?[ap]m\b|noon\b)"
    r"|\bin \d+ (?:minutes|hours?|seconds)\b",
    re.I,
)
_HEROIC = re.compile(r"^\s*(?:lead|rally|inspire|encourage|wave)\b|\brisk ?[0-9]", re.I)
HEROIC_HINT = "If it is a heroic deed, end it with a comma and a risk: ', risk +1'."
_COURIER = re.compile(r",?\s*by (two )?couriers?\s*$", re.I)


def names_a_risk(line: str) -> bool:
    return bool(_RISK.search(line.partition(":")[2]))


def sounds_heroic(line: str) -> bool:
    return bool(_HEROIC.search(line.partition(":")[2]))


def read_feat(outlook: Outlook, line: str) -> Give | None:
    """None if the line names no risk."""
    addressee, colon, rest = line.partition(":")
    found = [*_RISK.finditer(rest)][-1:]
    if not (colon and found):
        return None
    rules = outlook.rules.heroism
    before, after = rest[: found[0].start()], rest[found[0].end() :]
    named = _SKILL.fullmatch(after)
    if not named and after.strip(" ,;.!"):
        text = f"After the risk may come only 'skill NAME', not '{shortened(after.strip(' ,;'))}'."
        raise RefusalError(Code.NOT_UNDERSTOOD, text)
    if not named and (named := _SKILL.search(before)) and "skill" in named[0].lower():
        before = before[: named.start()]
    elif not after.strip(" ,;.!"):
        named = None
    risk = int(found[0][2]) * (1 if found[0][1] in ("", "+") else -1)
    if abs(risk) > rules.most_risk:
        raise bad_value(f"A risk is from -{rules.most_risk} to +{rules.most_risk}.")
    if not (words := " ".join(before.split()).strip(" ,;.!")):
        raise RefusalError(Code.EMPTY, "Say what he is to do, as in 'lead the charge, risk +2'.")
    if _LATER.search(words):
        text = "A deed is dared as soon as he has the word, so it can have no time or condition."
        raise cannot(text)
    if len(words) > limits.DEED_CHARACTERS:
        text = f"A deed may have at most {limits.DEED_CHARACTERS} characters, not {len(words)}."
        raise RefusalError(Code.TOO_LONG, text)
    courier = _COURIER.search(addressee)
    hero = _hero(outlook, addressee[: courier.start()] if courier else addressee)
    feat = Feat(words, risk, _skill(outlook, hero, named[1]) if named else None)
    return Give(Order(hero.id, (feat,)), bool(courier), 1 + bool(courier and courier[1]))


def _hero(outlook: Outlook, typed: str) -> Friend:
    hero = names_in(outlook).friend(typed.strip())
    if hero.id != outlook.figure.id and not outlook.is_under(hero, outlook.me.id):
        raise RefusalError(Code.NOT_YOURS, f"{hero.name} is not under your command.")
    if hero.presence is Presence.GONE:
        raise RefusalError(Code.GONE, f"{hero.name} is no longer on the field.")
    if hero.person is None and outlook.kind(hero).troops:
        raise cannot(f"A heroic deed is one man's, and {hero.name} is many.")
    if hero.morale is Morale.BROKEN:
        raise cannot(f"{hero.name} is down, and can do nothing.")
    return hero


def _skill(outlook: Outlook, hero: Friend, typed: str) -> str:
    skills = outlook.skills(hero)
    if (name := re.sub(r"[\s-]+", "_", typed.strip().lower())) in skills:
        return name
    has = listed([each.replace("_", " ") for each in skills], "or")
    hint = f"Name {has}, or none." if has else "He has none, so leave it out."
    raise RefusalError(Code.UNKNOWN_NAME, f"{hero.name} has no skill '{shortened(typed)}'. {hint}")
