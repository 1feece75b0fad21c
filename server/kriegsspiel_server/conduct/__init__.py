"""How a leader carries out his orders, from his own knowledge. `plan.plan` is the way in."""
