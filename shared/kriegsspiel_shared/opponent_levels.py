"""The ways in which the computer can play a seat."""

OPPONENTS = {
    "easy": "goes for the objectives one command at a time",
    "normal": "scouts, concentrates, brings up guns and withdraws when beaten",
    "hard": "also keeps a reserve, turns flanks and bids for the initiative",
    "rush": "sends everyone to attack the nearest objective",
    "idle": "writes nothing, so that the scenario's own orders stand",
}
USUAL = "normal"
