"""Every sentence of a whole game's news, checked against what really happened.

`playing` plays a game, and `history` reads the truth back from its file. `tellings` pairs each
text with what its writer could know. `reading` splits a text into sentences, and tries each
against the table in `forms/`. `maps` checks the contacts and the debrief. `planting` corrupts the
news, to show that the checks bite.
"""
