"""What the computer does at each strength."""

from attrs import frozen


@frozen
class Doctrine:
    alert: bool = True
    """It thinks again in every pulse, and not only as a turn begins, and attends its leaders."""
    plans: bool = False
    """It forms a front with a reserve, scouts, and prepares an attack with its guns."""
    manoeuvres: bool = False
    """It turns flanks, brings in its wings, chooses charges, raids at the end, and bids."""


DOCTRINES = {
    "easy": Doctrine(alert=False),
    "normal": Doctrine(plans=True),
    "hard": Doctrine(plans=True, manoeuvres=True),
}
