"""What the computer does in a skirmish at each strength."""

from attrs import frozen


@frozen
class Doctrine:
    alert: bool = True
    """It thinks again in every pulse, and not only as a turn begins."""
    drilled: bool = True
    """It fears what it has not seen, gives covering fire, throws grenades, and shifts its posts.
    Its beasts draw off after a kill."""
    cunning: bool = False
    """It crawls where that hides it, sets a third gun to cover a crossing, and keeps a man in
    the place that the enemy must reach."""


DOCTRINES = {
    "easy": Doctrine(alert=False, drilled=False),
    "normal": Doctrine(),
    "hard": Doctrine(cunning=True),
}
