"""The computer player. It gets what a person in its seat would get, and writes the same lines."""
