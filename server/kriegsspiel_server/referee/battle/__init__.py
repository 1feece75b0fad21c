"""How bodies of troops move and fight, in a battle or on campaign."""
