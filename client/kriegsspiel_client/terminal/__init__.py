"""The full-screen client. It draws views and sends lines; `app.py` wires its widgets together."""
