"""How many positions lose."""
