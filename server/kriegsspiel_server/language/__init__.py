"""The order language: from a typed line to its meaning and back, by the writer's knowledge."""
