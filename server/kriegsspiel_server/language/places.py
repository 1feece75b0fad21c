"""What the grammar's rules for places and enemies mean, by what the writer knows."""

from typing import Any

from lark import Token, Transformer, v_args

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import contact_id, names_in
from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.orders import Foe, Shift, Spot
from kriegsspiel_shared.ground import Place
from kriegsspiel_shared.hexes import Hex, along, disc, distance, extreme
from kriegsspiel_shared.text import listed

_NEAR_A_PLACE = 2
_WIDEST_PLACE = 6
_FURTHEST_RIVER = 30
_ASIDE_METRES = 500
_FLANK_METRES = 750
_A_WAY_METRES = 1000
_CLOCKWISE = ("north", "east", "south", "west")
_TURNS = {"rear": 0, "left": 1, "front": 2, "right": 3}
_SIDE_WORDS = {"rear": "behind", "front": "in front of", "left": "left of", "right": "right of"}


@v_args(inline=True)
class Places(Transformer[Token, Any]):
    """The tree is read from left to right, so 'it' can be the last place that was named."""

    def __init__(self, outlook: Outlook) -> None:
        super().__init__(visit_tokens=False)
        self._outlook, self._ground = outlook, outlook.ground
        self._last: Spot | None = None
        self._who = outlook.me
        """The order's first addressee, once he has been read."""

    def _named(self, at: Hex, name: str | None) -> Spot:
        self._last = Spot(at, name)
        return self._last

    def ground(self, where: Token) -> Spot:
        if isinstance(where.value, Place):
            return self._named(where.value.at, where.value.name)
        if where.value not in self._ground:
            raise RefusalError(
                "off-map",
                f"{where.value} is off the map, which runs from 1,1 to "
                f"{self._ground.columns},{self._ground.rows} (column, row).",
            )
        return self._named(where.value, None)

    def again(self, word: Token) -> Spot:
        """'It' is the place last named. So is 'the town', if that was one."""
        noun, last = word.lower(), self._last
        if (
            last
            and noun in f"it there that position place {last.name} {self._kind_of(last.at)}".lower()
        ):
            return last
        alike = [place for place in self._ground.places if noun in place.name.lower().split()]
        choices = listed([place.name for place in alike or self._ground.places[:5]], "or")
        raise RefusalError("ambiguous-name", f"Which place is '{word}': {choices}?")

    def heading(self, _: Token, to: Spot) -> Spot:
        """In 'north to the mill' and 'the hill at 7,12', the last place is the one meant."""
        return to

    def onward_by(self, bearing: Token, metres: int) -> Spot:
        return self.shifted(metres, bearing)

    def river(self, _: Token) -> Spot:
        """The nearest bank."""
        ground, start = self._ground, self._who.at
        for spot in disc(start, _FURTHEST_RIVER):
            dry = spot in ground and ground.at(spot).passable and not ground.at(spot).crossing
            if dry and any(ground.symbol(each) in "~=" for each in ground.around(spot)):
                return self._named(spot, None)
        raise RefusalError("unknown-name", f"There is no river near {self._who.name}.")

    def _kind_of(self, at: Hex) -> str:
        terrain = self._ground.at(at)
        kinds = ("village", terrain.stronghold), ("crossing", terrain.crossing)
        return " ".join([terrain.name, *(word for word, fits in kinds if fits)])

    def friend(self, unit: Token) -> Spot:
        place = self._ground.named.get(unit.value.at)
        return self._named(
            unit.value.at, place.name if place and place.at == unit.value.at else None
        )

    def landmark(self, named: Token) -> Spot:
        if isinstance(named.value, Friend):
            return Spot(named.value.at, names_in(self._outlook).address(named.value))
        if isinstance(named.value, Contact):
            return Spot(named.value.at, contact_id(named.value))
        return self.ground(named)

    def length(self, number: Token, measure: Token | None = None) -> int:
        metres = round(
            number.value * (measure.value or self._ground.hex_metres) if measure else number.value
        )
        if not 0 < metres <= 1000 * self._ground.hex_metres:
            raise RefusalError("bad-value", f"Nobody can go {metres:,} m on this map.")
        return int(metres)

    def _away(self, start: Hex, bearing: str, metres: int, name: str) -> Spot:
        at = along(start, bearing, metres / self._ground.hex_metres)
        if at not in self._ground:
            raise RefusalError("off-map", f"'{name}' is off the map.")
        return self._named(at, name)

    def offset(self, metres: int | None, bearing: Token, base: Spot) -> Spot:
        metres = metres or _ASIDE_METRES
        name = f"{metres} m {bearing.value} of {base.name or base.at}"
        return self._away(base.at, bearing.value, metres, name)

    def beside(self, metres: int | None, side: Token, base: Spot) -> Spot:
        """Right and left are as the army faces: away from its own edge of the map."""
        if side.value == "beside":
            return self._named(base.at, f"beside {base.name or base.at}")
        metres = metres or (_FLANK_METRES if side.value in ("left", "right") else _ASIDE_METRES)
        rear = _CLOCKWISE.index(self._outlook.muster.retreat)
        name = f"{metres} m {_SIDE_WORDS[side.value]} {base.name or base.at}"
        return self._away(base.at, _CLOCKWISE[(rear + _TURNS[side.value]) % 4], metres, name)

    def flank(self, unit: Token, side: Token) -> Spot:
        return self.beside(None, side, self.landmark(unit))

    def edge(self, bearing: Token, base: Spot) -> Spot:
        """The furthest that way of the woods, houses or high ground that a place stands in. For a
        crossing it is the bank."""
        ground, name = self._ground, f"the {bearing.value} edge of {base.name or base.at}"
        if ground.at(base.at).crossing:
            banks = [s for s in ground.around(base.at) if ground.at(s).passable]
            return self._named(extreme(base.at, banks or [base.at], bearing.value), name)
        symbol, hill = ground.symbol(base.at), ground.level(base.at) > 0
        near, part = set(disc(base.at, _WIDEST_PLACE)), [base.at]
        for spot in part if hill or symbol not in ".+" else ():
            like = (
                s
                for s in ground.around(spot)
                if (ground.level(s) > 0 if hill else ground.symbol(s) == symbol)
            )
            part += [s for s in like if s in near and s not in part]
        return self._named(extreme(base.at, part, bearing.value), name)

    def shifted(self, metres: int, bearing: Token) -> Spot:
        """Its hex is filled in once it is known who is to go, and from where."""
        return Spot(Hex(0, 0), f"{metres} m {bearing.value}", Shift(metres, bearing.value))

    def onward(self, bearing: Token) -> Spot:
        return self.shifted(_A_WAY_METRES, bearing)

    def contact(self, named: Token) -> Foe:
        contact: Contact = named.value
        kind = contact.looks.kind
        if kind and not self._outlook.rules.kinds[kind].troops:
            raise RefusalError("cannot", "Those are only officers, who will not wait to be caught.")
        return Foe(contact.at, kind)

    def nearest(self, arm: Token | None = None) -> Foe:
        return Foe(None, arm.value if arm else None)

    def only(self, arm: Token) -> Foe:
        """'The guns' are those that the writer knows of. If he knows of none, any will do."""
        noun = self._outlook.rules.kinds[arm.value].noun
        known = [c for c in self._outlook.enemies if c.looks.kind == arm.value]
        if len(known) <= 1:
            return Foe(known[0].at if known else None, arm.value)
        choices = [*(f"'the {noun} at {c.at}'" for c in known[:6]), f"'the nearest {noun}'"]
        raise RefusalError("ambiguous-name", f"Which do you mean: {listed(choices, 'or')}?")

    def enemy_at(self, spot: Spot) -> Foe:
        return self._foe_near(spot, None)

    def arm_at(self, arm: Token, spot: Spot) -> Foe:
        return self._foe_near(spot, arm.value)

    def _foe_near(self, spot: Spot, kind: str | None) -> Foe:
        near = [
            contact.at
            for contact in self._outlook.enemies
            if spot.name
            and kind in (None, contact.looks.kind)
            and distance(contact.at, spot.at) <= _NEAR_A_PLACE
        ]
        return Foe(min(near, key=lambda at: distance(at, spot.at), default=spot.at), kind)
