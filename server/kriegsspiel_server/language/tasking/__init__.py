"""From the steps of a draft to the tasks and manner of an order. Start at `assembly.py`."""
