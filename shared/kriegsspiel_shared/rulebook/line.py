"""The rulebook's figures for the line of battle. By default they change nothing."""

from attrs import frozen


@frozen
class LineRules:
    firers_a_metre: int = 0
    """The most men who can fight from a hex, for each metre of its width. 0 is no limit."""
    crowded: int = 100
    """The factor on the fire of guns, for each body of the target's friends in the next hex."""
    touch_metres: int = 750
    """A friend so near guards a flank or supports, and an enemy so near cuts the way home."""
    liaison_metres: int = 0
    """A leader who is to follow a friend knows where he is, up to so far off."""
    flanks_secure: int = 0
    stands_firm: int = 0
    """Against a charge on its front, for a line whose flanks are secure."""
    turned: int = 0
    """To morale, for an enemy close on the flank or behind."""
    cut_off: int = 0
    shaken_rout_margin: int = 1
    """Shaken troops who lose a charge by less are pushed back, and do not break."""

    def abreast(self, men: int, hex_metres: int) -> int:
        """How many of so many men can fight at once."""
        return min(men, self.firers_a_metre * hex_metres or men)
