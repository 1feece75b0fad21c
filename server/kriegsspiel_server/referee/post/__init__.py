"""Letters, couriers and reports."""
