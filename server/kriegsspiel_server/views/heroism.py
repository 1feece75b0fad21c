"""A heroic deed in words: its odds beforehand, and its story afterwards."""

from fractions import Fraction

from kriegsspiel_server.conduct.heroism import factors_of, scope_of
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.news import Dared
from kriegsspiel_server.model.orders import Order
from kriegsspiel_server.rules.heroism import chance, danger
from kriegsspiel_server.views.vocabulary import vocabulary
from kriegsspiel_shared.rulebook.rulebook import Rulebook

SCOPES = {
    "battle": "sways the whole battle",
    "part": "sways those who are near",
    "indirect": "sways the battle only by chance, from afar",
}
_MANNERS = (
    "for the look of the thing",
    "with one eye on the way back",
    "a little carefully",
    "as duty required",
    "bravely",
    "with great daring",
    "with no thought of coming back",
)
_WHO_SAW = {
    "battle": "The whole {army}",
    "part": "The men who saw it",
    "indirect": "The tale went round, and the {army}",
}


def percent(share: Fraction) -> str:
    return f"{round(100 * share)}%"


def odds(outlook: Outlook, order: Order) -> list[str]:
    """Nothing, for an order that is no deed."""
    if (feat := order.feat) is None:
        return []
    rules, hero = outlook.rules.heroism, outlook.friends[order.to]
    factors, scope = factors_of(outlook, hero, feat), feat.scope or scope_of(outlook, hero)
    first, *others = sorted(factors, key=lambda name: name not in ("skill", "base"))
    sums = [f"{first} {factors[first]}", *(f"{n} {factors[n]:+}" for n in others if factors[n])]
    target = sum(factors.values())
    return [
        f"As things stand, this heroic deed {SCOPES[scope]}.",
        f"It needs {target} or less on 3d6 ({', '.join(sums)}): "
        f"{percent(chance(outlook.rules.friction, target))}.",
        f"Success is {rules.success:+} on Cool for a pulse, and failure {rules.failure:+}.",
        f"The danger of a wound is {percent(danger(rules, feat.risk))}.",
    ]


def story(rules: Rulebook, deed: Dared, who: str, place: str) -> str:
    manner = _MANNERS[max(0, min(len(_MANNERS) - 1, deed.risk + len(_MANNERS) // 2))]
    opening = f"With the men about to give way {place}" if deed.unasked else place
    saw = _WHO_SAW[deed.scope].format(army=vocabulary(rules).army)
    if deed.sway > rules.heroism.success:
        end = f"It will be told for years. {saw} would have followed anywhere."
    elif deed.sway > 0:
        end = f"It was well done. {saw} took heart."
    else:
        end = f"It went badly. {saw} lost heart."
    told = f'{opening}, {who} went forward {manner}, to "{deed.words}". {end}'
    return told[0].upper() + told[1:] + (" It had its price." if deed.hurt else "")
