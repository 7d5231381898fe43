"""The concepts that everything else is written in."""
