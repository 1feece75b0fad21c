"""What the computer does at each strength."""

from attrs import frozen


@frozen
class Doctrine:
    alert: bool = True
    """It thinks again in every pulse, and not only as a turn begins, and attends its leaders."""
    plans: bool = False
    """It weighs the enemy, scouts, gathers before it attacks, and prepares with its guns."""
    manoeuvres: bool = False
    """It keeps a reserve, turns flanks, goes at any who come near, directs its horse, and bids."""


DOCTRINES = {
    "easy": Doctrine(alert=False),
    "normal": Doctrine(plans=True),
    "hard": Doctrine(plans=True, manoeuvres=True),
}
