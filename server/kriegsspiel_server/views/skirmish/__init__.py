"""The prose and the read-backs of a scale at which each unit is a person."""
