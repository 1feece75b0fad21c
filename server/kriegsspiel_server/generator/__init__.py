"""A first scenario, on generated ground, for its maker to change."""
