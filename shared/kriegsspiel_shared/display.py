"""How to show a game: settings and phrases that the server chooses once for every client."""

from attrs import field, frozen

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.typed_orders import Verb


@frozen
class Phrases:
    you_are: str = ""
    how_to_play: str = "You act by writing orders, and then saying you are ready."
    how_to_order: str = "Write orders, or pick a unit and a place on the map."
    news_title: str = "Dispatches"
    empty_desk: str = "Nothing written. Standing orders go on."
    parley: str = "under a flag of truce"
    captured: str = "an enemy letter, taken by"
    not_arrived: str = "on the road"
    reach: str = "your radius"
    map_key: str = (
        "Foot have crossed belts, horse are half white, guns have barrels, and a flag is a "
        "general. A yellow ! is shaken, and !! broken. ◆ is what a place is worth. "
        "A line with ticks is a front that is held, and one with arrows is to be attacked. "
        "A dashed line between two dots is one that an order of yours draws. "
        "An arrow is dashed until its order is taken up, and grey with a cross if it is replaced."
    )
    """Explains the counters of a map that is drawn as a picture."""
    game_over: str = "The battle is over"
    cannot_write: dict[str, str] = field(factory=dict)
    """Why the seat cannot write: by `Status.state`, or else by `DeskView.played_by`."""
    confirm: dict[str, str] = field(factory=dict)
    """Ask before sending a line that matches one of these patterns. Each has its warning."""


@frozen
class Display:
    phrases: Phrases = Phrases()
    side_colours: dict[str, str] = field(factory=dict)
    """Each as #rrggbb."""
    goal_hexes: tuple[Hex, ...] = ()
    line_opening: str = "{}: "
    """How a line about a unit begins. Its address goes in place of the braces."""
    old_news_seconds: int = 3600
    reach_rings: tuple[int, ...] = (1, 2)
    """The rings to draw around the commander, as multiples of his command radius."""
    shows_date: bool = False
    shows_seconds: bool = False
    shows_window_end: bool = False
    """Show when the window ends, and the weather, in place of the turn."""
    shows_time_left: bool = False
    shows_darkness: bool = False
    labels_enemy_kind: bool = True
    follows_action: bool = False
    """The map moves by itself, to keep the player and the enemy in view."""
    ready_lasts: bool = False
    """A seat stays ready from one window to the next, until there is news."""
    draws_fronts: bool = False
    """A pick may have two ends, and draw a front."""
    attacking_verbs: tuple[Verb, ...] = (Verb.ATTACK, Verb.CHARGE, Verb.PIN)
    """While a leader's order begins with one of these, he attacks his front. Else he holds it."""
