"""From a scenario file to a game. `loading.load` is the way in."""
