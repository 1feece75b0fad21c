"""The stated limits. Input past one of them is refused, and the refusal names it."""

LETTER_CHARACTERS = 8_000
ORDER_CHARACTERS = 1_000
ID_CHARACTERS = 200
FRAME_BYTES = 64 * 1024
REQUEST_BURST = 200
REQUESTS_A_SECOND = 50
DESK_LINES = 200
WINDOW_CHARACTERS = 2_000_000
"""All that one seat may send and be answered in one window, since all of it is stored."""
UMPIRE_WINDOW_CHARACTERS = 20_000_000
LEAST_LINE_CHARACTERS = 200
"""A shorter line, with its answer, counts as this many."""
REFERRED = 20
"""How many questions and unread orders of one seat may wait for the umpire."""
ONLOOKERS = 200
"""Assistant umpires and spectators."""
WRONG_CODES_A_MINUTE = 10
SCENARIO_BYTES = 8 * 1024 * 1024
MAP_HEXES = 500
UNITS = 5_000
SEATS = 200
SIDES = 8
SCRIPTED = 200
"""A scenario's notes, and its forced rolls."""
MEN = 1_000_000
NAME_CHARACTERS = 80
TITLE_CHARACTERS = 200
RECENT = 200
"""How many letters, and how many log lines, a view holds unless all are asked for."""
GOAL_HEXES = 20
DEED_CHARACTERS = 300
ADDRESSES = 5
"""For the notices of one seat."""
ENCLOSURES = 20
"""The other files that a scenario names. Each may be as large as a scenario."""
CONNECTIONS = 50
"""With one code. One more, and the oldest is dropped."""
PING_SECONDS = 55
"""Under the minute after which nginx drops a silent connection, and no oftener at either end:
pings are nearly all that a server does while its players think."""
PONG_SECONDS = 120
"""A pong waits behind whatever large frame is crossing a slow link."""
