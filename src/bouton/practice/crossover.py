"""The XOR rule raced against brute force, on Nim positions that grow."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from timeit import timeit

from bouton.model.verdict import Winner
from bouton.support.errors import Error
from bouton.theory.nim import nim_sum

Heaps = tuple[int, ...]

SIZES = (3, 5, 8, 12, 16, 20)
_RUNS = 3
# One XOR is quicker than the clock can tell.
_XORS_PER_RUN = 1000


@dataclass(frozen=True)
class Race:
    """Both methods on one position. `size` is the quantity that grows in its series."""

    size: int
    heaps: Heaps
    winner: Winner
    states: int
    xor_seconds: float
    brute_seconds: float


@dataclass(frozen=True)
class Crossover:
    """`by_size` and `by_heaps` each end with their first race that took over `seconds`."""

    seed: int
    seconds: float
    table: list[Race]
    by_size: list[Race]
    by_heaps: list[Race]


def splitmix64(state: int) -> Iterator[int]:
    """A generator short enough to copy into any language, so that all draw the same heaps."""
    mask = (1 << 64) - 1
    while True:
        state = (state + 0x9E3779B97F4A7C15) & mask
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & mask
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & mask
        yield mixed ^ mixed >> 31


def benchmark(seed: int) -> list[Race]:
    stream = splitmix64(seed)
    return [_race(size, tuple(next(stream) % (size + 1) for _ in range(3))) for size in SIZES]


def crossover(seed: int, seconds: float) -> Crossover:
    by_size = ((size, (size,) * 3) for size in _growing_sizes())
    # Equal heaps would merge into few sorted positions, and hide the exponential growth.
    by_heaps = ((heaps, tuple(range(1, heaps + 1))) for heaps in count(3))
    return Crossover(
        seed, seconds, benchmark(seed), _until(seconds, by_size), _until(seconds, by_heaps)
    )


def brute_force(heaps: Heaps) -> dict[Heaps, bool]:
    """Whether the mover wins, for every sorted position within reach.

    Trying the smallest remainder first finds most options known, so the recursion stays shallow.
    """
    known: dict[Heaps, bool] = {}

    def search(position: Heaps) -> None:
        wins = False
        for index, heap in enumerate(position):
            others = position[:index] + position[index + 1 :]
            for left in range(heap):
                option = tuple(sorted((*others, left)))
                if option not in known:
                    search(option)
                wins = wins or not known[option]
        known[position] = wins

    search(tuple(sorted(heaps)))
    return known


def _growing_sizes() -> Iterator[int]:
    return (step << doublings for doublings in count() for step in (4, 5, 6, 7))


def _until(seconds: float, positions: Iterable[tuple[int, Heaps]]) -> list[Race]:
    races = []
    for size, heaps in positions:
        races.append(_race(size, heaps))
        if races[-1].brute_seconds > seconds:
            break
    return races


def _race(size: int, heaps: Heaps) -> Race:
    searches: list[dict[Heaps, bool]] = []
    brute_seconds = _least_time(lambda: searches.append(brute_force(heaps)))
    xor_seconds = _least_time(lambda: nim_sum(heaps), _XORS_PER_RUN)
    wins = searches[0][tuple(sorted(heaps))]
    if wins != bool(nim_sum(heaps)):
        raise Error(f"brute force and the XOR rule disagree on {heaps}")
    winner = Winner.FIRST if wins else Winner.SECOND
    return Race(size, heaps, winner, len(searches[0]), xor_seconds, brute_seconds)


def _least_time(work: Callable[[], object], repeats: int = 1) -> float:
    return min(timeit(work, number=repeats) for _ in range(_RUNS)) / repeats
