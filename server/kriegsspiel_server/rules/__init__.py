"""The rules, as small pure functions of figures and dice already rolled."""
