"""What only a campaign has to tell."""
