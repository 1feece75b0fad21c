"""Seats, desks and windows. No I/O: (seat, request, now) in, records and an answer out."""
