"""How a leader carries out his orders with bodies of troops."""
