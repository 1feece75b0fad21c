"""The strict grammar. Nothing else can turn a typed line into an order."""
