"""Orders of every shape, made directly as values."""

from attrs import evolve

from kriegsspiel_server.model import conditions, orders
from kriegsspiel_server.model.conditions import Omen
from kriegsspiel_server.model.orders import (
    Ban,
    Deed,
    Foe,
    Manner,
    Posture,
    Proviso,
    Spot,
    Stance,
    Until,
)
from kriegsspiel_server.model.player_lines import Give
from kriegsspiel_server.model.skirmish_orders import GAITS, Act, Verb
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Formation

POINTS = ("north", "south-east", "west")
ARMS = (None, "cavalry", "artillery", "infantry")


class RandomOrders:
    def __init__(self, dice, outlook):
        self.dice, self.outlook, self.pick = dice, outlook, dice.choice
        self.units = [each.id for each in (outlook.me, *outlook.subordinates)]
        self.hours = 0

    def maybe(self, value, otherwise=None):
        return value if self.dice.random() < 0.25 else otherwise

    def hex(self):
        ground = self.outlook.ground
        return Hex(self.dice.randint(4, ground.columns), self.dice.randint(1, ground.rows))

    def spot(self):
        place = self.pick(self.outlook.ground.landmarks)
        return self.pick([Spot(place.at, place.name), Spot(self.hex())])

    def ground(self):
        """A place, or now and then a line whose middle troops can stand on."""
        one, other = self.spot(), self.spot()
        hexes = traced((one.at, other.at))
        middle, ground = hexes[len(hexes) // 2], self.outlook.ground
        drawn = 1 < len(hexes) <= 40 and all(at in ground for at in hexes)
        if not (drawn and middle.col > 3 and ground.at(middle).passable):
            return one
        name = f"the line from {one.name or one.at} to {other.name or other.at}"
        return self.maybe(Spot(middle, name, line=(one.at, other.at)), one)

    def time(self):
        """Each is later than the last."""
        self.hours += 1
        return self.outlook.clock + 300 * self.hours

    def event(self, who):
        other, spot = self.pick([each for each in self.units if each != who]), self.spot()
        return self.pick(
            [
                conditions.Senses(self.pick(list(Omen))),
                conditions.Senses(self.pick([Omen.ATTACKED, Omen.REPULSED, Omen.CROSSING]), other),
                conditions.Sees(self.pick(ARMS), spot.at, spot.name, self.maybe(750)),
                conditions.Sees(self.pick(ARMS[1:]), metres=self.maybe(500)),
                conditions.AttackedBy(self.pick(ARMS[1:]), self.maybe(other)),
                conditions.Loses(self.dice.randint(0, 99), self.maybe(other)),
                conditions.Strikes(self.time()),
                conditions.Arrives(other, *self.maybe((spot.at, spot.name), ())),
                conditions.Holds(spot.at, spot.name, self.pick([True, False])),
                conditions.Clear(spot.at, spot.name),
            ]
        )

    def condition(self, who):
        return self.maybe(conditions.Either((self.event(who), self.event(who))), self.event(who))

    def task(self):
        via = tuple(self.spot() for _ in range(self.pick([0, 0, 0, 1, 3])))
        foe = Foe(self.pick([None, self.hex()]), self.pick(ARMS))
        goes = (orders.March, orders.Withdraw, orders.Defend, orders.Scout, orders.Screen)
        fights = (orders.Attack, orders.Charge, orders.Bombard, orders.Pin)
        return self.pick(
            [
                *(kind(self.ground(), via) for kind in (*goes, orders.Delay)),
                *(kind(self.pick([self.ground(), foe]), via) for kind in fights),
                *(kind(self.pick(self.units), via) for kind in orders.WithFriend.__args__),
                *(orders.Withdraw(), orders.Defend(), orders.Hold(), orders.MarchToGuns()),
                orders.Delay(),
                orders.Pursue(foe, via),
            ]
        )

    def tasks(self, who):
        found = self.maybe([orders.Form(self.pick(list(Formation)))], [])
        for _ in range(self.dice.randint(1, 3)):
            found.append(self.task())
            if isinstance(found[-1], orders.Endless) or self.maybe(True):
                found.append(Until(self.maybe(conditions.Lasts(7200), self.condition(who))))
        return tuple(found)

    def ban(self, who):
        until = self.condition(who)
        return self.pick(
            [
                Ban(
                    self.pick([Deed.ATTACK, Deed.CHARGE, Deed.FIRE]),
                    self.maybe(self.spot()),
                    self.pick(ARMS),
                    until=until,
                ),
                Ban(self.pick([Deed.PURSUE, Deed.CROSS, Deed.FIGHT]), until=until),
                Ban(Deed.ENTER, self.spot(), until=until),
                Ban(Deed.PASS, Spot(Hex(2, 3)), bearing=self.pick(POINTS), until=self.maybe(until)),
                Ban(self.pick([Deed.HALT, Deed.RETREAT])),
            ]
        )

    def posture(self, who):
        his = self.outlook.units_of(self.outlook.friends[who])
        units = [each.id for each in self.dice.sample(his, len(his)) if each.id != who]
        cut = self.dice.randint(0, 2)
        return Posture(
            tuple(units[:cut]),
            tuple(units[cut : cut + self.dice.randint(0, 2)]),
            self.maybe(True, False),
            self.maybe(True, False),
            self.pick([(), (), ("left",), ("right",), ("left", "right")]),
            self.maybe(self.pick(self.units)),
        )

    def manner(self, who):
        return Manner(
            facing=self.maybe(self.pick(POINTS)),
            stance=self.maybe(self.pick(list(Stance))),
            avoiding=self.maybe((Spot(Hex(1, 2)), Spot(Hex(2, 2))), ()),
            reports=self.maybe(True, False),
            bans=self.maybe((self.ban(who),), ()),
            shunning=self.maybe((self.pick(["woods", "marsh", "open"]),), ()),
            forced=self.outlook.rules.scale == "campaign" and self.maybe(True, False),
            posture=self.maybe(self.posture(who), Posture()),
        )

    def proviso(self, who):
        how = self.manner(who)
        rest = how.facing, how.stance, how.bans, how.avoiding, how.shunning, how.reports, how.forced
        return Proviso(self.condition(who), self.tasks(who), *rest, how.posture)

    def for_troops(self):
        self.hours, who = 0, self.pick(self.units)
        starts, tasks = self.maybe(self.time()), self.tasks(who)
        provisos = tuple(self.proviso(who) for _ in range(self.pick([0, 0, 1, 2])))
        manner = evolve(self.manner(who), provisos=provisos, due=self.maybe(self.time()))
        couriers = self.pick([0, 0, 1, 2])
        order = orders.Order(who, tasks, manner, starts)
        rarer = [
            orders.Order(who, (orders.Attach(self.pick(self.units)),), starts=starts),
            orders.Order(who, (), Manner(posture=evolve(self.posture(who), two_lines=True))),
        ]
        return Give(self.maybe(self.pick(rarer), order), couriers > 0, max(couriers, 1))

    def act(self):
        spot, friend = self.spot(), self.outlook.friends[self.pick(self.units)]
        aimed = (Verb.FIRE, Verb.THROW, Verb.CHARGE, Verb.COVER, Verb.FACE)
        bare = (Verb.HOLD, Verb.PRONE, Verb.CROUCH, Verb.STAND, Verb.TAKE_COVER, Verb.RELOAD)
        return self.pick(
            [
                Act(self.pick([*GAITS, Verb.DIVE, *aimed]), spot.at, spot.name),
                Act(
                    self.pick([*GAITS, Verb.FOLLOW, Verb.AID, Verb.LIFT]),
                    friend.at,
                    friend=friend.id,
                ),
                Act(self.pick(aimed), self.maybe(spot.at), foe=True, kind=self.maybe("gunner")),
                Act(self.pick([Verb.FACE, Verb.COVER]), name=self.pick(POINTS)),
                Act(self.pick([*bare, Verb.OPEN_FIRE, Verb.PUT_DOWN])),
                Act(Verb.CEASE_FIRE, metres=self.pick([0, 20])),
            ]
        )

    def any(self):
        if self.outlook.rules.scale != "skirmish":
            return self.for_troops()
        acts = tuple(self.act() for _ in range(self.dice.randint(1, 4)))
        return Give(orders.Order(self.pick(self.units), acts))
