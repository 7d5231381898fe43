"""The inputs that the judge tries: chosen ones first, then random ones up to the limits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from bouton.api.patterns import table
from bouton.practice.exercises import EXERCISES
from bouton.practice.tokens import LARGEST_HEAP
from bouton.practice.traps import LONG_PERIOD, TRAPS
from bouton.questions.classify import KEYS
from bouton.theory.nim import nim_sum


class Case(NamedTuple):
    about: str
    text: str


Inputs = Iterator[str]


def cases(task: str, seed: int, *, long: bool = False) -> Iterator[Case]:
    """Smallest first. The largest take time to make, so they wait until the others have passed."""
    random = Random(f"{task}/{seed}")
    make_small, make_largest = _MAKERS[task]
    small = [Case("the worked example", EXERCISES[task].example)]
    small += [Case(about, f"{text}\n") for about, text in TRAPS[task].items()]
    small += [Case("a random input", text) for text in make_small(random)]
    yield from sorted(small, key=lambda case: len(case.text))
    yield from (Case("an input at the limits", text) for text in make_largest(random))
    if long and task == "8":
        yield Case("a period of tens of millions", LONG_PERIOD)


def _text(*lines: Iterable[object]) -> str:
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def _counted(heaps: Sequence[int], *parameters: int) -> str:
    return _text([len(heaps), *parameters], heaps)


def _heaps(random: Random, count: int, largest: int = LARGEST_HEAP) -> list[int]:
    return [random.getrandbits(64) % (largest + 1) for _ in range(count)]


def _balanced(random: Random, count: int, bits: int = 59) -> list[int]:
    """Heaps whose XOR is zero, which chance alone would hardly ever give."""
    heaps = _heaps(random, count - 1, 2**bits - 1)
    return [*heaps, nim_sum(heaps)]


def _takes(random: Random, count: int, largest: int) -> list[int]:
    return random.sample(range(1, largest + 1), count)


def _subtraction(random: Random, count: int, largest: int) -> str:
    return f"sub:{','.join(map(str, sorted(_takes(random, count, largest))))}"


def _nim(random: Random) -> Inputs:
    yield _counted(_heaps(random, 5, 15))
    yield _counted(_balanced(random, 6, bits=4))
    yield _counted(_heaps(random, 20))
    yield _counted(_balanced(random, 20))


def _largest_nim(random: Random) -> Inputs:
    heaps = _balanced(random, 10**6)
    yield _counted(heaps)
    # Only the last heap has the top bit, so a search for the move must go all the way.
    yield _counted([*heaps[:-1], LARGEST_HEAP])


def _largest_misere(random: Random) -> Inputs:
    yield _counted([1] * 10**6)
    yield _counted(_balanced(random, 10**6))


def _one_heap(random: Random) -> Inputs:
    return (_text(_heaps(random, 1, largest)) for largest in (100, LARGEST_HEAP))


def _take_at_most(random: Random, count: int, most: int) -> Inputs:
    yield _counted(_heaps(random, count, min(most**3, LARGEST_HEAP)), most)
    values = _balanced(random, count, bits=most.bit_length() - 1)
    yield _counted([value + (most + 1) * random.randrange(most // 2) for value in values], most)


def _small_takes(random: Random) -> Inputs:
    yield from _take_at_most(random, 5, random.randint(4, 9))
    yield from _take_at_most(random, 20, random.randint(10**8, 10**9))


def _tables(random: Random, *shapes: tuple[int, int, int]) -> Inputs:
    for count, largest, last in shapes:
        yield _text([count, last], _takes(random, count, largest))


def _periods(random: Random) -> Inputs:
    # Takes this small keep the period short, whatever the seed.
    for count, largest in ((2, 30), (3, 12), (5, 14)):
        heaps = _heaps(random, 4, 40) + _heaps(random, 4)
        yield _text([count, len(heaps)], _takes(random, count, largest), heaps)


def _largest_periods(random: Random) -> Inputs:
    for takes in (_takes(random, 20, 22), [1, 10**5]):
        yield _text([len(takes), 10**5], takes, _heaps(random, 10**5))


def _moore(random: Random, count: int, most: int, bits: int) -> Inputs:
    """A lost position, and one that a single bit turns into a win."""
    heaps = [0] * count
    for start in range(0, count - most, most + 1):
        heaps[start : start + most + 1] = [random.getrandbits(bits)] * (most + 1)
    # Trading bits between heaps keeps the column sums, and hides that the heaps were equal.
    for one in range(count):
        other = random.randrange(count)
        traded = (heaps[one] ^ heaps[other]) & random.getrandbits(bits)
        heaps[one] ^= traded
        heaps[other] ^= traded
    yield _counted(heaps, most)
    heaps[-1] ^= 1 << bits - 1
    yield _counted(heaps, most)


def _small_moore(random: Random) -> Inputs:
    yield from _moore(random, 7, 2, bits=4)
    yield from _moore(random, 25, random.randint(3, 9), bits=59)


def _losing_heaps(random: Random) -> Inputs:
    yield f"take:{random.randint(3, 20)} {random.randint(50, 99)}\n"
    yield f"{_subtraction(random, 3, 12)} 60\n"
    yield f"{_subtraction(random, 8, 60)} 3000\n"


def _largest_losing_heaps(random: Random) -> Inputs:
    return (f"{game} {10**6}\n" for game in ("nim", "take:20", _subtraction(random, 20, 100)))


def _sums(random: Random, *shapes: tuple[int, int]) -> Inputs:
    for count, largest in shapes:
        games = ["nim", "grundy", *(f"take:{most}" for most in _takes(random, 3, 20))]
        games += [_subtraction(random, takes, 2 * takes + 3) for takes in (1, 2, 3, 8, 20)]
        heaps = [largest, *_heaps(random, count - 1, largest)]
        yield _text([count], *((random.choice(games), heap) for heap in heaps))


def _grundys_game(random: Random, count: int, largest: int) -> Inputs:
    heaps = [largest, *_heaps(random, count - 1, largest)]
    yield _counted(heaps)
    # Partners of equal value make a lost position, which any wrong value is likely to spoil.
    values = table("grundy", largest).tolist()
    half = heaps[: count // 2]
    yield _counted(half + [values.index(values[heap]) for heap in half])


def _small_grundys_game(random: Random) -> Inputs:
    yield from _grundys_game(random, 4, 20)
    yield from _grundys_game(random, 12, 200)


def _staircases(random: Random, count: int, bits: int) -> Inputs:
    stairs = _heaps(random, count, 2**bits - 1)
    yield _counted(stairs)
    stairs[1::2] = _balanced(random, count // 2, bits)
    yield _counted(stairs)


def _small_staircases(random: Random) -> Inputs:
    yield from _staircases(random, 7, bits=3)
    yield from _staircases(random, 20, bits=59)


def _formulas(random: Random) -> Inputs:
    return (f"take:{random.randint(2, 4)} {operator}\n" for operator in ("xor", "sum"))


def _descriptions(random: Random) -> Inputs:
    keys = {key: values[0] for key, values in KEYS.items()}
    keys |= {key: random.choice(KEYS[key]) for key in ("last", "take")}
    keys["heaps"] = str(random.randint(1, 3))
    yield _text(f"{key}={keys[key]}" for key in random.sample(list(keys), len(keys)))


def _seeds(random: Random) -> Inputs:
    return (_text([seed]) for seed in _heaps(random, 2))


def _none(random: Random) -> Inputs:
    return iter(())


_Maker = Callable[[Random], Inputs]

# For each exercise, what makes its small random inputs, and what makes its largest.
_MAKERS: dict[str, tuple[_Maker, _Maker]] = {
    "1": (_nim, _largest_nim),
    "2": (_nim, _largest_nim),
    "3": (_nim, _largest_nim),
    "4": (_nim, _largest_misere),
    "5": (_one_heap, _none),
    "6": (_small_takes, lambda random: _take_at_most(random, 10**5, 10**9)),
    "7": (
        lambda random: _tables(random, (2, 6, 20), (4, 12, 50), (10, 40, 1000)),
        lambda random: _tables(random, (20, 50, 10**5), (20, 10**5, 10**5)),
    ),
    "8": (_periods, _largest_periods),
    "9": (_small_moore, lambda random: _moore(random, 10**5, 10, bits=59)),
    "10": (_losing_heaps, _largest_losing_heaps),
    "11": (
        lambda random: _sums(random, (3, 10), (6, 30), (40, 200)),
        lambda random: _sums(random, (10**4, 2000)),
    ),
    "12": (_small_grundys_game, lambda random: _grundys_game(random, 50, 2000)),
    "13": (_small_staircases, lambda random: _staircases(random, 10**5, bits=59)),
    "14": (_formulas, _none),
    "15": (_descriptions, _none),
    "B": (_seeds, _none),
}
