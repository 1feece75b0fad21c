"""What the computer does differently on campaign. The rest is as in a battle."""
