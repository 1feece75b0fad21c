"""What each leader sees and hears."""
