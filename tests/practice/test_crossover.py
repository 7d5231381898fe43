"""The race between brute force and the XOR rule."""

from itertools import islice
from math import comb

import pytest
from oracles import naive

from bouton.practice import crossover


@pytest.fixture
def steady_clock(monkeypatch):
    """Each timing is a hundredth of a second longer than the last, on any machine."""
    ticks = iter(range(10**6))

    def timeit(work, number):
        work()
        return next(ticks) / 100

    monkeypatch.setattr(crossover, "timeit", timeit)


def test_splitmix64_gives_the_published_stream():
    assert list(islice(crossover.splitmix64(0), 2)) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_brute_force_settles_every_position_within_reach():
    known = crossover.brute_force((4, 4, 4))
    assert len(known) == comb(4 + 3, 3)
    assert all(wins == naive.wins("nim", heaps) for heaps, wins in known.items())


@pytest.mark.usefixtures("steady_clock")
def test_each_series_stops_at_its_first_slow_race(run):
    found = run("practice crossover --seconds 0.5 --json").json
    assert [race["size"] for race in found["table"]] == [3, 5, 8, 12, 16, 20]
    assert [race["brute_seconds"] > 0.5 for race in found["by_size"]] == [False] * 3 + [True]
    assert found["crossover"] == {"size": 7, "heaps": 3}


@pytest.mark.usefixtures("steady_clock")
def test_the_table_and_the_plot(run, tmp_path):
    outcome = run("practice crossover --seconds 0.5 --plot race.svg")
    assert "passes 0.5 s at three heaps of 7, and at 3 heaps" in outcome.out
    assert "<svg" in (tmp_path / "race.svg").read_text()


@pytest.mark.parametrize("options", ["--plot race.txt", "--seconds inf", "--seed -1"])
def test_bad_options_are_refused_before_any_work(run, options):
    run(f"practice crossover {options}").refusal()
