"""Questions about a whole game: tables, periods, boxes, counts and checks."""
