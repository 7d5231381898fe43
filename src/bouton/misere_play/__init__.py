"""Misère play: tame games, quotients, search and the genus."""
