"""The period of a game's Grundy values."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Period:
    """g(n + period) = g(n) + saltus for every n ≥ preperiod, with both numbers least.

    Unless `proved`, that is only observed up to heap `checked_to`, and the three numbers are
    None when no period is seen. For a proved period, `checked_to` is the last heap that the
    proof needs, and 0 when it follows from a formula. `why` says which of these holds.
    """

    proved: bool
    preperiod: int | None
    period: int | None
    saltus: int | None
    checked_to: int
    why: str
