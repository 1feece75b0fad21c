"""Taking down an order's clauses from left to right: which step each one belongs to.

The clerk has a method for each clause of the grammar, and a file here for each kind of clause.
"""
