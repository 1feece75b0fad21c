"""How a leader carries out his orders, from his own knowledge. Start at `battle/plan.py`."""
