"""What the terminal draws in a battle or a campaign."""
