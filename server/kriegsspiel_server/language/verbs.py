"""The verbs of every scale. Parsing, printing, completion, proposals and help all read this."""

from attrs import frozen

from kriegsspiel_server.model import orders
from kriegsspiel_server.model.orders import Stance, Task
from kriegsspiel_server.model.skirmish_orders import Act
from kriegsspiel_server.model.skirmish_orders import Verb as Deed
from kriegsspiel_shared.rulebook.battle import Formation


@frozen
class Verb:
    makes: type[Task] | Deed
    word: str
    joint: str
    """What comes between the verb and its object."""
    takes: str
    """The grammar's symbol for its object, if it has one."""
    help: str
    """Empty if `help orders` leaves it out."""
    synonyms: tuple[str, ...] = ()
    alone: bool = False
    """Its object may be left out."""

    @property
    def phrase(self) -> str:
        return f"{self.word} {self.joint}".strip().replace(" ,", ",")

    @property
    def pattern(self) -> str:
        return f"({'|'.join((self.word, *self.synonyms))})"


_GO = ("move", "go", "advance", "proceed", "ride")
_RETIRE = ("fall back", "pull back", "retreat", "retire")

BATTLE = (
    Verb(orders.March, "march", "to", "destination", "go there; fight only if met", _GO),
    Verb(orders.Attack, "attack", "", "target", "take it, with fire and bayonet", alone=True),
    Verb(orders.Defend, "defend", "", "place", "go there, and retake it if lost", alone=True),
    Verb(orders.Hold, "hold", "", "", "stay where you are", ("halt", "stop", "wait")),
    Verb(orders.Withdraw, "withdraw", "to", "place", "or just 'withdraw'", _RETIRE, alone=True),
    Verb(orders.Bombard, "bombard", "", "target", "bring the guns in range and fire", alone=True),
    Verb(orders.Charge, "charge", "", "target", "close at once, whatever the odds", alone=True),
    Verb(orders.Form, "form", "", "formation", "keep that formation"),
    Verb(orders.Support, "support", "", "friend", "follow him, and share his fights", ("follow",)),
    Verb(orders.Join, "join", "", "friend", "go to where he is"),
    Verb(orders.Scout, "scout", "towards", "destination", "go and look, and do not fight"),
    Verb(orders.Screen, "screen", "", "place", "stand between it and the enemy"),
    Verb(orders.Pursue, "pursue", "", "target", "or just 'pursue' those who run", alone=True),
    Verb(orders.Pin, "pin", "", "target", "fire and threaten, but do not close", alone=True),
    Verb(orders.Delay, "delay", ", falling back to", "place", "a fighting withdrawal", alone=True),
    Verb(orders.Reserve, "stay in reserve", "behind", "friend", "follow him, and do not fight"),
    Verb(orders.Relieve, "relieve", "", "friend", "take over his front"),
    Verb(orders.MarchToGuns, "march to the sound of the guns", "", "", ""),
    Verb(orders.Detach, "detach", "", "", ""),
    Verb(orders.Attach, "attach", "to", "friend", ""),
)

SKIRMISH = (
    Verb(Deed.WALK, "move", "to", "goal", "walk, and stop to fire", ("go", "walk", "climb")),
    Verb(Deed.RUN, "run", "to", "goal", "fast, and without firing"),
    Verb(Deed.CRAWL, "crawl", "to", "goal", "slow, low and hard to see"),
    Verb(Deed.DIVE, "dive", "to", "goal", "one hex, or off a roof", ("jump",)),
    Verb(Deed.FOLLOW, "follow", "", "comrade", "keep near him"),
    Verb(Deed.TAKE_COVER, "take cover", "", "", "the nearest shelter from the threat"),
    Verb(Deed.HOLD, "hold", "", "", "stay there", ("halt", "stop")),
    Verb(Deed.PRONE, "go prone", "", "", "or 'crouch', or 'stand up'"),
    Verb(Deed.CROUCH, "crouch", "", "", ""),
    Verb(Deed.STAND, "stand up", "", "", ""),
    Verb(Deed.FACE, "face", "", "heading", ""),
    Verb(Deed.FIRE, "fire", "at", "aim", "or at a place, to keep heads down", ("shoot",), True),
    Verb(Deed.COVER, "cover", "", "heading", "aim there, and fire at whoever shows"),
    Verb(Deed.THROW, "throw a grenade", "at", "aim", "he runs within range first"),
    Verb(Deed.CHARGE, "charge", "", "aim", "hand to hand", alone=True),
    Verb(Deed.RELOAD, "reload", "", "", "he does so himself when he is empty"),
    Verb(Deed.CEASE_FIRE, "cease fire", "", "", "or 'hold fire until within 20 m'", ("hold fire",)),
    Verb(Deed.OPEN_FIRE, "fire at will", "", "", "as he does unless told not to"),
    Verb(Deed.AID, "give first aid", "to", "comrade", "he runs to him first"),
    Verb(Deed.LIFT, "carry", "", "comrade", "or 'carry NAME to' a place"),
    Verb(Deed.PUT_DOWN, "put him down", "", "", ""),
    Verb(Deed.OPEN, "open the door", "at", "door", ""),
    Verb(Deed.SHUT, "shut the door", "at", "door", ""),
)

_BY_WHAT_IT_MAKES = {verb.makes: verb for verb in (*BATTLE, *SKIRMISH)}

FORMATIONS = {
    Formation.COLUMN: "column",
    Formation.LINE: "line",
    Formation.SQUARE: "square",
    Formation.SKIRMISH: "skirmish order",
}
STANCES = {
    Stance.AVOID: "avoid combat",
    Stance.HALT: "halt on contact",
    Stance.ENGAGE: "engage on contact",
}


def verb_of(task: Task) -> Verb:
    return _BY_WHAT_IT_MAKES[task.verb if isinstance(task, Act) else type(task)]
