"""What a player is sent, and all the prose. It is built from his leader's knowledge alone."""
