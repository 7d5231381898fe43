"""Names from books and contests that are not the catalogue's."""

# The very same rules, so these are played. Each is written as `spelled` leaves it.
SYNONYMS = {
    "s": "sub",
    "subtraction": "sub",
    "subtract-a-square": "sub:squares",
    "all-but": "allbut",
    "grundys": "grundy",
    "dawsons-chess": "dawson-chess",
    "dawsons-kayles": "dawson-kayles",
    "moores-nim": "moore",
    "laskers-nim": "lasker",
    "staircase-nim": "staircase",
    "wythoffs": "wythoff",
    "wythoffs-nim": "wythoff",
    "euclids": "euclid",
    "turning-turtles": "turtles",
    "turning-corners": "corners",
    "green-hackenbush": "hackenbush",
}

_TWENTY_ONE = "the 21 game is `take:3 21`, in misère play if whoever says 21 loses"

# These differ in their position or their convention, so the message says what to type.
RELATIVES = {
    "octal": "an octal game is typed as its code, like `0.77`",
    "marienbad": "Marienbad is `nim 1 3 5 7` in misère play",
    "bachet": "Bachet's game of adding 1 to 10 up to 100 is `take:10 100`",
    "bash": "the Bash game of taking 1 to M from N is `take:M N`",
    "21": _TWENTY_ONE,
    "twenty-one": _TWENTY_ONE,
    "nimble": "Nimble is `nim`, with each coin's square, counted from 0, as a heap",
    "northcott": "Northcott's game is won as `nim` is, with the gap in each row as a heap",
    "poker-nim": "Poker Nim is won as `nim` is on the same heaps, whatever the players hold",
    "treblecross": "Treblecross on an empty strip of n cells is `0.007` on a heap of n + 2",
    "welter": (
        "Welter's game is `silver-dollar` with jumps allowed, which changes its values; "
        "write its moves as a function of your own, and type FILE.py:NAME"
    ),
}
IN_MISERE_PLAY = {"marienbad", "21", "twenty-one"}


def spelled(name: str) -> str:
    """One spelling of `Grundy's game` and `grundys_game`."""
    words = name.casefold().replace("'", "").replace("’", "").replace("_", " ").replace("-", " ")
    return "-".join(word for word in words.split() if word not in ("the", "game"))
