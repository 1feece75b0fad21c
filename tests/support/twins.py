"""Pairs of games, made from a seed, that differ only in what one seat cannot know.

The battle is fought in the west of a long map, and is the same in both twins. They differ in the
far east, beyond sight and the sound of muskets, and in a wood across a lake from the battle, which
is in plain view but too far off to be seen into.
"""

import itertools
from random import Random

from kriegsspiel_server.table.output import seat_views, updates
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.messages import Complete, Look, Pick, Preview
from tests.support.battle import Battle, foot, general, guns, horse, scenario_text

ASSISTANT = "umpire:Anna"
COMMANDER, SUBORDINATE = "blue", "ney"
PULSES = 5
COLUMNS, ROWS, LAKE_COLUMNS = 64, 12, 20
FIELD_ROWS = range(5, ROWS + 1)
WEST, MIDDLE, EAST, FAR = range(4, 7), range(7, 9), range(9, 12), range(52, COLUMNS + 1)
NEAR_PLACES, FAR_PLACES = ("Mill", "Church"), ("Abbey", "Quarry")
VAGUE = ("hold the town", "go behind Abbey", "advance towards the enemy")
RATINGS = ("good", "average", "poor", "random")
TEMPERS = ("timid", "cautious", "steady", "bold", "rash")
# Whether Mack's troops are paid for can be seen, so every rating has points to spare.
FLAT = '[rules]\npool = "flat"\nheroism = "classic"\n' + "\n".join(
    f"command.flat_points.{rating} = {[points + pip for pip in range(6)]}"
    for rating, points in zip(RATINGS, (900, 800, 700), strict=False)
)
NAMES = [
    "".join(parts)
    for parts in itertools.product(("Kal", "Zor", "Vit", "Hru", "Pos"), "aiou", ("berg", "witz"))
]


def spots(rng, columns, rows=FIELD_ROWS):
    """Each hex once, so that nobody is pushed aside by another."""
    found = [f"{column},{row}" for column in columns for row in rows]
    return iter(rng.sample(found, len(found)))


def spot(rng, columns):
    return next(spots(rng, columns))


def interleaved(rng, first, second):
    """Both lists in one, each in its own order."""
    turns = [iter(first)] * len(first) + [iter(second)] * len(second)
    return [next(each) for each in rng.sample(turns, len(turns))]


def loose_lines(unit, task, verb, enemy):
    """One that names a hidden enemy in passing, and one that makes him the target."""
    return [f"{unit}: {task}, who is pressed by {enemy}", f"{unit}: {verb} {enemy}, who is weak"]


def readings(game, seat, lines, id):
    """Each line's preview and answer."""
    answers = [game.say(seat, line, id=f"{id} loose {n}") for n, line in enumerate(lines)]
    return answers + [game.consult(seat, Preview("v", line)) for line in lines]


def troops(rng, id, at, leader, arms=(foot, foot, horse), **more):
    arm = rng.choice(arms)
    size = rng.randint(6, 24) if arm is guns else rng.randrange(1500, 5000, 100)
    return arm(id, at, size, leader=leader, cool=rng.randint(8, 13), **more)


class Common:
    """What is the same in both twins: the map, the watched side's army, and the enemy it meets."""

    def __init__(self, seed, seat):
        rng = self.rng = Random(f"{seed} {seat}")
        self.seed, self.seat = seed, seat
        self.top = FLAT * (seed % 4 > 1)
        self.terrain = "\n".join(
            " ".join(self._ground(column, row) for column in range(1, COLUMNS + 1))
            for row in range(1, ROWS + 1)
        )
        self.height = "\n".join(
            " ".join(
                rng.choice("0" * 11 + "1") if row in FIELD_ROWS else "0" for _ in range(COLUMNS)
            )
            for row in range(1, ROWS + 1)
        )
        sites = [*itertools.islice(spots(rng, MIDDLE), 2), *itertools.islice(spots(rng, FAR), 2)]
        self.places = [
            {"name": name, "at": at, "points": rng.randint(1, 3)}
            for name, at in zip(NEAR_PLACES + FAR_PLACES, sites, strict=True)
        ]
        west = spots(rng, WEST)
        # An army breaks at half its men, and that is public. These keep both armies in the field.
        self.blue = [general("blue", next(west)), foot("depot", "1,12", 90_000, arrives="20:00")]
        self.red = [foot("levy", f"{COLUMNS},1", 90_000, arrives="20:00")]
        self.blue += self._corps("ney", west, seat=True) + self._corps("soult", west)
        self.red += self._corps("mack", spots(rng, EAST), orders=f"attack {spot(rng, WEST)}")
        # He is never ready, so no window closes sooner in one twin than in the other.
        self.red.append(general("laggard", f"{COLUMNS},2", seat=True))
        if seat == SUBORDINATE:
            # Davout reports to the commander, and so Ney hears nothing of him.
            self.blue += [
                general("davout", "50,8"),
                foot("davout1", "50,7", leader="davout"),
                foot("davout2", "50,9", leader="davout"),
            ]
        # In every other pair there is an ally in the far east, who reports to nobody.
        self.others = {}
        if seed % 2:
            green = [
                general("green", "50,11"),
                foot("green1", "50,12"),
                foot("host", "49,12", 90_000, arrives="20:00"),
            ]
            self.others = {"green": green, "allies": {"green": ["blue"]}}
        names = rng.sample(NAMES, len(NAMES))
        self.twins = [Twin(self, number, names[number::2]) for number in range(2)]
        self.windows = [self._window(number) for number in range(PULSES)]

    def _ground(self, column, row):
        if row <= 2 and column <= LAKE_COLUMNS - 2:
            return "f"
        if row <= 4 and column <= LAKE_COLUMNS:
            return "~"
        return "+" if row == 8 else self.rng.choice("." * 24 + "fT^")

    def _corps(self, leader, free, **more):
        rng = self.rng
        return [
            general(leader, next(free), temper=rng.choice(TEMPERS[2:]), **more),
            troops(rng, f"{leader}1", next(free), leader, [foot]),
            troops(rng, f"{leader}2", next(free), leader),
            troops(rng, f"{leader}3", next(free), leader, [foot, horse, guns]),
        ]

    def _window(self, number):
        """Steps, as (seat, line or question)."""
        rng, seat = self.rng, self.seat
        own = ["ney1", "ney2", "ney3", *(["Ney", "Soult"] if seat == COMMANDER else ["me"])]
        hidden = [rng.choice(twin.units) for twin in self.twins]
        trials = [
            f"{rng.choice(own)}: march to {spot(rng, FAR)} via {rng.choice(FAR_PLACES)}",
            f"{rng.choice(own)}: attack {rng.choice(FAR_PLACES)}",
            f"{rng.choice(own)}: bombard {rng.randint(1, LAKE_COLUMNS - 2)},2",
            f"{rng.choice(own)}: charge the {rng.choice(['guns', 'cavalry', 'nearest infantry'])}",
            f"{rng.choice(own)}: attack E{rng.randint(1, 9)}",
            rng.choice(["Davout: hold", "ney1: march to Davout", "attend Soult", "bid 1", "help"]),
            rng.choice(
                ["ask about Davout", "ask about Green", "ask about Soult", "ney1: support Green"]
            ),
            f"{rng.choice(own)}: {rng.choice(VAGUE)}",
            f"{rng.choice(own)}: if Quarry falls, withdraw",
            f"{rng.choice(['me', 'Ney'])}: wave a flag, risk +{rng.randint(0, 3)}",
            Complete("c", rng.choice(["", "write ", "attend ", "ney1: attack ", "me: move to "])),
            Look("l", rng.choice(["red", "laggard", "blue", hidden[0]["id"]])),
        ]
        loose = [f"ney1: attack E{number + 1}, who is weak"]
        for each in hidden:
            name, other = each["name"], rng.choice([each["id"], each["name"][:-1]])
            loose += loose_lines("ney1", "support ney2", "attack", name)
            trials += [
                f"{rng.choice(own)}: {rng.choice(['attack', 'do not attack'])} {name}",
                rng.choice([f"{other}: hold", f"write {other}: Yield.", f"attend {other}"]),
                Complete("c", f"ney1: attack {name[:3]}"),
                Pick("p", "ney1: ", Hex(*map(int, each["at"].split(",")))),
            ]
        rng.shuffle(trials)
        # Nobody may really set out for the east, where he would find the twins to differ.
        trials += [*loose, *(Preview("v", line) for line in (*loose, "ney1: attack Abbey"))]
        referred = [(seat, line) for line in (loose[1], f"refer: {loose[2]}")]
        steps = [(seat, line) for line in (*trials, f"cancel {rng.randint(1, 4)}")]
        steps += [("umpire", "rulings on"), *referred, ("umpire", "rulings off")]
        steps.append((seat, "cancel all"))
        aims = [f"attack {spot(rng, EAST)}", f"attack {rng.choice(NEAR_PLACES)}"]
        steps += [
            (COMMANDER, f"Soult{rng.choice(['', ', by courier'])}: {rng.choice(aims)}"),
            (COMMANDER, f"Ney, by courier: {rng.choice(aims)}"),
            (COMMANDER, f"write Ney: Letter {number}."),
        ]
        if seat == SUBORDINATE:
            steps += [(seat, f"me: {rng.choice(aims)}"), (seat, "write Blue: We are engaged.")]
        steps += [("umpire", f"tell {seat}: Note {number}.")] * (rng.random() < 0.3)
        return [*steps, (seat, "ready")]


class Twin:
    """What the watched seat cannot know."""

    def __init__(self, common, number, names):
        rng = self.rng = Random(f"{common.seed} {common.seat} twin {number}")
        self.common, self.number, self._names = common, number, iter(names)
        far = spots(rng, FAR)
        # Guns are heard across the map, and Davout would give them something to fire at.
        arms = [foot, horse] + [guns] * (common.seat == COMMANDER and not common.others)
        # He starts on one hex in both, so that Mack's couriers leave the battle by the same way.
        # He has one name in both, since a letter that is taken from one of them gives it away.
        chief = general("red", f"{COLUMNS},4", name="Archduke", rating=rng.choice(RATINGS))
        self.far = [self._corps(far, arms) for _ in range(rng.randint(1, 2))]
        self.wood = self._corps(spots(rng, range(5, 10), (1, 2)), [foot, horse])
        self.late = self._corps(far, arms, arrives=rng.choice(["07:40", "08:20", "19:00"]))
        self.units = [chief, *itertools.chain(*self.far, self.wood, self.late)]

    def _corps(self, free, arms, **more):
        rng = self.rng
        leader, *others = (next(self._names).lower() for _ in range(rng.randint(2, 4)))
        traits = {"rating": rng.choice(RATINGS), "temper": rng.choice(TEMPERS), "seat": True}
        return [
            general(leader, next(free), **traits, **more),
            *(troops(rng, id, next(free), leader, arms, **more) for id in others),
        ]

    def source(self):
        common = self.common
        red = interleaved(self.rng, common.red, self.units)
        text = scenario_text(
            common.terrain,
            height=common.height,
            places=common.places,
            top=common.top,
            blue=common.blue,
            red=red,
            **common.others,
        )
        return text.replace(
            'retreat = "east"', f'retreat = "east"\nbriefing = "Plan {self.number}"'
        )

    def meddling(self):
        """One window's unseen steps. The table may refuse some, and that must not show either."""
        rng = self.rng
        leader, *bodies = (each["id"] for each in rng.choice(self.far))
        body, lurker = rng.choice(bodies), rng.choice(self.wood[1:])["id"]
        verb = rng.choice(["march to", "attack", "defend"])
        steps = [
            ("red", f"{leader}: {verb} {rng.choice([*FAR_PLACES, spot(rng, FAR)])}"),
            ("red", f"{body}: form {rng.choice(['line', 'column'])}"),
            ("red", f"me: move to {spot(rng, FAR)}"),
            ("red", f"attend {leader}"),
            ("red", "ready"),
            ("red", "no such line"),
            *[("red", f"write {leader}: {rng.random()}")] * 3,
            (leader, f"write red: {rng.random()}"),
            (leader, rng.choice(["ready", "stand down", f"me: march to {spot(rng, FAR)}"])),
            (self.wood[0]["id"], "write red: We are not yet seen."),
            ("umpire", f"move {body} to {spot(rng, FAR)}"),
            ("umpire", f"move {lurker} to {rng.randint(5, 9)},{rng.randint(1, 2)}"),
            ("umpire", f"set {rng.choice([body, lurker])} strength {rng.randint(100, 6000)}"),
            ("umpire", f"set {rng.choice([body, lurker])} morale shaken"),
            ("umpire", f"tell {rng.choice(['red', leader])}: Beware."),
        ]
        steps.append(("umpire", f"remove {rng.choice([leader, self.wood[0]['id']])}"))
        name = f"Reserve {rng.randint(1, 10**6)}"
        steps += [
            (ASSISTANT, f"add 900 cavalry at {spot(rng, FAR)} under {leader} called {name}"),
            (ASSISTANT, f"split 50 from {body} called {name}"),
            (ASSISTANT, f"terrain {spot(rng, FAR)} marsh"),
            (ASSISTANT, f"impose {leader}: defend {spot(rng, FAR)}"),
            (ASSISTANT, f"plant troops at {spot(rng, FAR)} for red"),
            (ASSISTANT, f"forge letter from red to {leader}: {rng.random()}"),
            (ASSISTANT, f"force {leader} temper 2"),
            (
                ASSISTANT,
                f"inflict {rng.choice(['fire', 'disease'])} on {rng.choice([body, lurker])}",
            ),
            (ASSISTANT, f"check {leader} riding"),
            (ASSISTANT, "award red 1"),
            (ASSISTANT, "undo"),
            (ASSISTANT, f"admit {name} to red"),
            ("red", "ask umpire: Is it far?"),
        ]
        if self.common.others:
            steps += [
                ("green", f"me: {verb} {rng.choice(FAR_PLACES)}"),
                ("green", rng.choice(["ready", "hand over: Yours."])),
                ("umpire", f"set green1 strength {rng.randint(100, 4000)}"),
            ]
        if self.common.seat == SUBORDINATE:
            steps += [
                ("umpire", "remove davout"),
                (ASSISTANT, f"split 50 from davout1 called Flank {name}"),
                (COMMANDER, f"Davout: {verb} {rng.choice(FAR_PLACES)}"),
                *[(COMMANDER, f"write Davout: {rng.random()}")] * 2,
                ("umpire", f"set davout1 strength {rng.randint(100, 4000)}"),
                ("umpire", f"move davout2 to {spot(rng, range(49, 52))}"),
                ("umpire", f"tell {COMMANDER}: For your eyes only."),
            ]
        return rng.sample(steps, rng.randint(len(steps) // 3, len(steps) * 2 // 3))

    def frames(self):
        """Plays the game, and yields all that the watched seat is sent, as (occasion, frame)."""
        common, seat = self.common, self.common.seat
        game = self.battle = Battle(self.source(), seed=f"twins {common.seed}")
        running, ids = game.running, itertools.count(1)
        shown = earlier = updates.Shown(seat, takes_changes=True)
        self.unseen = []

        def news(shown):
            return updates.news(running.table, running.file, shown)

        def flush():
            nonlocal shown
            update, shown = news(shown)
            return [("update", update)] if update else []

        running.sit_down("laggard", 0)
        running.sit_down(seat, 0)
        yield "briefing", seat_views.briefing(running.table, seat)
        yield from flush()
        for steps in common.windows:
            meddling = self.meddling()
            for who, step in interleaved(self.rng, steps, meddling):
                if not isinstance(step, str):
                    yield "question", seat_views.consult(running.table, running.file, seat, step)
                elif who == seat:
                    yield "answer", game.say(seat, step, id=f"own {next(ids)}")
                elif game.say(who, step).ok and (who, step) in meddling:
                    self.unseen.append((who, step))
                yield from flush()
            game.play()
            yield from flush()
            cursors = updates.Shown(seat, earlier.letter, earlier.log, limits.RECENT)
            yield "rejoining", news(cursors)[0]
            earlier = shown
        # An id that was used before fetches its stored answer.
        yield "answer", game.say(seat, "ready", id="own 1")
        yield "answer", game.say(seat, "ready", id="too late", window=1)
        yield "briefing", seat_views.briefing(running.table, seat)
        yield "history", news(updates.Shown(seat, most=None))[0]
        yield "view", game.view(seat)


def twins(seed, seat):
    return Common(seed, seat).twins
