"""The user's own function or ruleset: calling it safely, and naming its faults."""
