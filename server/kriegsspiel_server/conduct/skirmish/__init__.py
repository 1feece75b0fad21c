"""What one person does next, by his orders and his own senses."""
