"""Holding the solver, or the user's formula, against a brute force."""
