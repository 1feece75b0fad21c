"""Random lines of the umpire's, mostly valid, drawn from how the game stands."""

from kriegsspiel_server.referee.dice.roll_catalogue import ROLLS
from kriegsspiel_server.umpire.true_picture import letter_id


def meddle(rng, table, spared=()):
    game, choice = table.truth, rng.choice
    units = [u for u in game.world.units.values() if u.presence != "gone" and u.id not in spared]
    riding = [each.letter for each in game.world.couriers if each.letter.to not in spared]
    # Those whom no muster lists are the likeliest to be met unknown.
    units += [each for each in units if each.id.startswith("corps")] * 4
    led = {each.side for each in units if each.leads}
    unit = choice([each for each in units if each.side in led])
    friends = [each for each in units if each.side == unit.side]
    leader, chief = (choice([each for each in friends if each.leads]).id for _ in range(2))
    friend, anyone, seat = choice(friends).id, choice(units).id, choice(list(game.setup.seats))
    near = f"{unit.at.col + rng.randint(-2, 2)},{unit.at.row + rng.randint(-2, 2)}"
    spot = choice([near, near, f"{rng.randint(1, 28)},{rng.randint(1, 19)}"])
    place = choice(game.theatre.ground.places).name
    letter = choice(list(map(letter_id, riding)) or ["none"])
    name, arm = f"Corps {rng.randint(1, 9999)}", choice(["infantry", "cavalry", "artillery"])
    order = choice(
        [
            f"attack {place}",
            f"march to {spot}",
            f"support {friend}",
            f"hold until {friend} arrives, then defend {place}",
            f"join {chief}",
            f"defend {place}; if {friend} is attacked, support {friend}",
            f"detach {friend}",
        ]
    )
    purpose, roll = choice([(k, each) for k, each in ROLLS.items() if each.of_a_unit])
    hour = game.theatre.hour(game.world.clock + rng.randint(1, 50) * 60)
    quality = choice(
        [
            f"strength {choice([0, 1, 300, 9000])}",
            f"guns {rng.randint(1, 40)}",
            f"morale {choice(['steady', 'shaken', 'broken'])}",
            f"formation {choice(['line', 'square', 'column'])}",
            "ammunition 0",
            "fatigue exhausted",
            "cool 5",
            "facing west",
            f"name {name}",
            f"arrival {hour}",
        ]
    )
    rank = choice(["pool 7", "pool 0", "rating poor", "temper rash"])
    number = rng.randint(1, 6)
    lines = [
        *[f"move {unit.id} to {spot}", f"set {unit.id} {quality}"] * 2,
        *[f"set {unit.id} leader {leader}", f"set {leader} leader {chief}"],
        f"set {leader} {rank}",
        f"impose {unit.id}: {order}",
        f"add {rng.randint(1, 4000)} {arm} at {spot} under {leader} called {name}",
        f"add general at {spot} under {leader} called {name}",
        f"add general at {near} under {leader} called {name}",
        f"add 900 {arm} at {spot} under {leader} called {name} arriving {hour}",
        f"add general at {near} under {leader} called {name} arriving {hour}",
        f"remove {unit.id}",
        f"split {max(1, unit.strength // 3)} from {unit.id} called {name}",
        f"merge {unit.id} into {friend}",
        f"blow {place}",
        f"terrain {spot} {choice(['water', 'woods', 'bridge', 'wall', 'town', 'open'])}",
        f"weather {choice(['fog', 'rain', 'clear'])}",
        f"clock {hour}",
        f"at {hour} {choice([f'move {unit.id} to {spot}', f'set {unit.id} {quality}'])}",
        "closing 20:00",
        f"worth {place} {rng.randint(0, 5)}",
        f"award {unit.side} {rng.randint(-3, 3)}",
        *[f"delay {letter} by 2", f"lose {letter}", f"deliver {letter}"],
        f"rewrite {letter}: {order}",
        f"forge order from {chief} to {leader}: {order}",
        f"forge letter from {leader} to {seat}: All is well.",
        f"plant 2000 {arm} at {spot} for {choice([leader, unit.side])}",
        f"plant troops at {spot} for all",
        f"reveal {anyone} to {leader}",
        f"tell {choice([leader, unit.side])}: A rumour.",
        f"force {unit.id} {purpose} {rng.randint(roll.dice, roll.dice * roll.sides)}",
        *[f"reword {number}: Nothing to see.", f"strike {number}"],
        *["undo"] * 4,
        f"undo {rng.randint(1, table.session.overrides + 1)}",
        f"review {choice(['on', 'on', 'off'])}",
        choice(["resolve again anyway", "resolve again same dice anyway"]),
        choice([f"rewind {rng.randint(1, table.session.window)}", "windows"]),
        f"hand {seat} to {choice(['referee', 'player'])}",
        choice(["why", f"why {unit.id}", "review", "orders", "couriers", f"show {leader}"]),
    ]
    return choice(lines)


def player_line(rng, outlook):
    """An order that names anyone whom he knows of."""
    friends = [*outlook.friends, *(each.id for each in outlook.newcomers * 6)]
    one, other = rng.choice(friends), rng.choice(friends)
    return rng.choice(
        [
            f"{one}: support {other}",
            f"{one} by courier: hold until {other} arrives, then join {other}",
            f"{one}: defend Obermühle; if {other} is attacked, withdraw",
            f"detach {one}",
            f"attend {one}",
            f"ask about {one}",
            f"write {one}: Greetings.",
            "comply",
            "reports on",
        ]
    )
