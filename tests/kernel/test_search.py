"""The search over compiled rules, with a callback of ctypes for the compiled function."""

import ctypes
import random
from functools import cache, reduce
from itertools import count, product
from operator import xor
from typing import NamedTuple

import pytest

from bouton._kernel import Search

WORDS = ctypes.POINTER(ctypes.c_int64)
FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int64, WORDS, WORDS, ctypes.c_int64, WORDS)
GOALS = ["grundy", "outcome", "misere"]


class Run(NamedTuple):
    first: tuple
    step: tuple
    length: int


def listed(options):
    for option in options:
        if isinstance(option, Run):
            for k in range(option.length):
                yield [tuple(at + k * by for at, by in zip(option.first, option.step, strict=True))]
        else:
            yield option


def encoded(options):
    words = []
    for option in options:
        if not isinstance(option, Run):
            words += [len(option), *(number for part in option for number in part)]
        elif option.length > 0:
            words += [-option.length, *option.first, *option.step]
    return words


def recursion(rules, goal):
    @cache
    def value(state):
        options = list(listed(rules(*state)))
        if goal == "misere":
            return int(not options or any(parts and not value(*parts) for parts in options))
        seen = {reduce(xor, map(value, parts), 0) for parts in options}
        return int(0 in seen) if goal == "outcome" else next(n for n in count() if n not in seen)

    return value


class Rig:
    """A search with its function and its host. An option is a list of parts, or a `Run`."""

    def __init__(self, rules, width=1, goal="grundy", silent=lambda state: False):
        def function(state, out, capacity, _):
            if silent(state[:width]):
                return -1
            words = encoded(rules(*state[:width]))
            if len(words) > capacity:
                return -2
            for place, word in enumerate(words):
                out[place] = word
            return len(words)

        self.rules, self.function, self.reserved = rules, FUNCTION(function), 0
        self.search = Search(ctypes.cast(self.function, ctypes.c_void_p).value, width, 0, goal)

    def reserve(self, size):
        self.reserved = max(self.reserved, size)

    def records(self, state):
        return encoded(listed(self.rules(*state)))

    def settle(self, state, length=1, states=1000):
        self.search.start(state, length, self)
        while (finished := self.search.run(1, states, self)) is False:
            pass
        return finished

    def value(self, state):
        assert self.settle(state)
        return self.search.value(state)


def heaps(low, high, step=1):
    members = range(low, high)[::step]
    return Run((members[0] if members else 0,), (step,), len(members))


def noise(*numbers):
    return hash((*numbers, 1)) >> 8


RANGES = {
    "at most half": lambda n: [heaps((n + 1) // 2, n, -1)],
    "at least half": lambda n: [heaps(0, min(n, n // 2 + 1))],
    "a jumping lower end": lambda n: [heaps(noise(n) % (n + 1), n)],
    "a shaking upper end": lambda n: [heaps(n // 3, n - noise(n) % 5)],
    "two jumping ends": lambda n: [heaps(noise(n) % 90, noise(n, n) % (n + 1))],
    "six ranges": lambda n: [heaps(n * k // 7, n * (k + 1) // 7 - 3) for k in range(1, 7)],
    "with single heaps": lambda n: [heaps(n // 2, n - 9), *([(n - t,)] for t in (1, 4) if t <= n)],
    "a long step": lambda n: [heaps(n % 2, n, 3), heaps(max(n - 70, 0), n - 1, -2)],
    "a step of nothing": lambda n: [Run((n // 2,), (0,), 3 * (n > 0))],
    "below zero": lambda n: [heaps(max(n - 80, -100), n)],
}


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("name", RANGES)
def test_progressions_of_heaps_in_any_order(name, goal):
    rules, last = RANGES[name], 520 if name == "at most half" else 300
    expected = [*map(recursion(rules, goal), zip(range(last)))]
    climbing, jumping = Rig(rules, goal=goal), Rig(rules, goal=goal)
    assert climbing.settle([0], last, states=7)
    width, data = climbing.search.packed([0], last, 1)
    assert width == 1 + (max(expected) > 255)
    assert memoryview(data).cast(" BH"[width]).tolist() == expected
    for heap in random.Random(1).sample(range(last), last):
        assert jumping.value([heap]) == expected[heap]


def test_a_window_is_never_listed():
    rig = Rig(RANGES["at most half"])
    assert rig.value([10_000]) == 5000
    assert rig.search.work < 100 * 10_000


def random_rules(seed, most_parts, scale):
    def rules(*state):
        stream, sizes = random.Random(noise(seed, *state)), [number // scale for number in state]

        def lower():
            after = [stream.randint(0, size) for size in sizes]
            return None if after == sizes else tuple(size * scale for size in after)

        options = [[lower() for _ in range(stream.randint(0, most_parts))] for _ in range(4)]
        step = [-stream.randint(0, 1) * scale for _ in sizes]
        length = min((size for size, by in zip(sizes, step, strict=True) if by), default=0)
        run = Run(tuple(map(int.__add__, state, step)), tuple(step), length)
        return [parts for parts in options if None not in parts and noise(*state) % 7] + [run]

    return rules


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("scale", [1, 1 << 55], ids=["dense", "sparse"])
@pytest.mark.parametrize(("width", "side"), [(1, 200), (2, 17), (3, 7), (5, 3)])
def test_random_rules_some_of_whose_options_come_from_the_host(width, side, scale, goal):
    rules = random_rules(width, 3 if goal == "grundy" else 1, scale)
    states = list(product(range(0, side * scale, scale), repeat=width))
    expected = dict(zip(states, map(recursion(rules, goal), states), strict=True))
    rig = Rig(rules, width, goal, silent=lambda state: noise(*state) % 5 == 0)
    for state in states[:40] + states[::-1]:
        assert rig.value(state) == expected[state]


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("unusual", [None, 0, 40])
def test_a_long_descent_climbs_past_nothing_that_play_avoids(unusual, goal):
    def rules(n):
        if n == unusual:
            return [[(n,)]]
        return [[(n - take,)] for take in (1, 2) if n - take > 50]

    expected = [*map(recursion(rules, goal), zip(range(51, 3000)))]
    assert Rig(rules, goal=goal).value([2999]) == expected[-1]


def test_many_options_outgrow_the_first_buffer_and_one_word_of_values():
    assert Rig(lambda n: [[(left % n,)] for left in range(600 * (n > 0))]).value([70]) == 70


@pytest.mark.parametrize(
    "rules",
    [
        lambda n: [[(n,)]],
        lambda n: [[((n + 1) % 50,)]],
        lambda n: [heaps(0, 200)],
        lambda n: [[(n - 1,)]],
    ],
)
@pytest.mark.parametrize("goal", GOALS)
def test_it_is_stuck_at_a_cycle_or_a_descent(rules, goal):
    rig = Rig(rules, goal=goal)
    assert rig.settle([9]) is None
    assert rig.search.value([9]) is None


def test_it_is_stuck_at_a_large_number_and_at_a_split_of_outcomes():
    assert Rig(lambda n: [[(1 << 63,)]], silent=lambda state: True).settle([1]) is None
    assert Rig(lambda n: [[(0,), (0,)]] * n, goal="outcome").settle([1]) is None


@pytest.mark.parametrize("method", ["reserve", "records"])
def test_it_goes_on_after_its_host_has_raised(method):
    def refuse(_):
        raise KeyboardInterrupt

    rig = Rig(lambda n: [[(n - 2,)]] * (n > 0), silent=lambda state: state == [8])
    setattr(rig, method, refuse)
    with pytest.raises(KeyboardInterrupt):
        rig.settle([6002])
    delattr(rig, method)
    assert rig.value([6002]) == 1


def test_bad_arguments():
    rig = Rig(lambda n: [], silent=lambda state: True)
    for first, length in (([1, 2], 1), ([1], 0), ([(1 << 63) - 1], 2)):
        with pytest.raises(ValueError, match="state"):
            rig.search.start(first, length, rig)
    with pytest.raises(ValueError, match="known"):
        rig.search.packed([0], 1, 1)
    rig.records = lambda state: [2, 0]
    with pytest.raises(ValueError, match="whole options"):
        rig.settle([1])
    rig.records = rig.search.value
    with pytest.raises(RuntimeError, match="in use"):
        rig.settle([1])
