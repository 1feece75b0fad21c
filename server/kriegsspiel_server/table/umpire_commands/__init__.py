"""The umpire's lines. `catalogue.py` lists them all."""
