"""Sockets and timers: everything that the table may not touch."""
