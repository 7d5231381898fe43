"""Proving from the form that the user's rules are those of a known kind of game."""
