"""The sources of Grundy values, and the choice among them."""
