"""The choice of a method for a position; normal play and draws."""
