"""Start-up, a million heaps, many tests and a long period. Run it with a plain install's Python."""

import json
import random
import sys
import tempfile
from pathlib import Path

from measure import BOUTON, measure, print_header, print_row

PLAIN_SCRIPT = """
import sys
total = 0
for word in open(sys.argv[1]).read().split():
    total ^= int(word)
print(total)
"""

PLAIN_TESTS_SCRIPT = """
import sys
def main():
    words = open(sys.argv[1]).read().split()
    at, answers = 1, []
    for _ in range(int(words[0])):
        end, total = at + 1 + int(words[at]), 0
        for word in words[at + 1 : end]:
            total ^= int(word)
        answers.append("first" if total else "second")
        at = end
    print("\\n".join(answers))
main()
"""


def start_up() -> None:
    ours, bare = measure(
        [BOUTON, "solve", "nim", "3", "4", "5"], [sys.executable, "-c", "pass"], runs=40
    )
    print_header("`bouton solve nim 3 4 5`", "`python -c pass`", "Ratio")
    times = (f"{cost.seconds * 1000:.1f} ms" for cost in (ours, bare))
    print_row(*times, f"{ours.seconds / bare.seconds:.1f}")


def save(folder: Path, name: str, heaps: list[int]) -> str:
    (folder / name).write_text("\n".join(map(str, heaps)) + "\n")
    return str(folder / name)


def against_a_script(folder: Path, heaps: list[int]) -> None:
    print_header("A million Nim heaps", "Bouton", "Plain script", "Ratio", "Bouton's memory")
    last_wins = [*heaps[: len(heaps) // 2] * 2, 2**60]
    for name, position in (("random", heaps), ("won only in the last heap", last_wins)):
        file = save(folder, "nim.txt", position)
        ours, script = measure(
            [BOUTON, "solve", "nim", "--file", file, "--json"],
            [sys.executable, "-c", PLAIN_SCRIPT, file],
            runs=10,
        )
        assert int(json.loads(ours.output)["grundy"]) == int(script.output)
        ratio = f"{ours.seconds / script.seconds:.2f}"
        times = (f"{cost.seconds:.3f} s" for cost in (ours, script))
        print_row(name, *times, ratio, f"{ours.mebibytes:.0f} MiB")


def many_tests(folder: Path, stream: random.Random) -> None:
    print_header("200,000 Nim tests", "Bouton", "Plain script", "Ratio", "Bouton's memory")
    tests = [stream.choices(range(1, 101), k=stream.randint(1, 10)) for _ in range(200_000)]
    rows = (f"{len(heaps)}\n{' '.join(map(str, heaps))}\n" for heaps in tests)
    file = folder / "tests.txt"
    file.write_text(f"{len(tests)}\n{''.join(rows)}")
    ours, script = measure(
        [BOUTON, "solve", "nim", "--file", str(file), "--tests"],
        [sys.executable, "-c", PLAIN_TESTS_SCRIPT, str(file)],
        runs=10,
    )
    assert ours.output == script.output
    ratio = f"{ours.seconds / script.seconds:.2f}"
    times = (f"{cost.seconds:.3f} s" for cost in (ours, script))
    print_row("1 to 10 heaps of up to 100", *times, ratio, f"{ours.mebibytes:.0f} MiB")


def growth(folder: Path, heaps: list[int]) -> None:
    print_header("Game", "10^5 heaps", "10^6 heaps", "Ratio", "Memory at 10^6")
    files = [save(folder, f"{size}.txt", heaps[:size]) for size in (10**5, 10**6)]
    for game in ("take:10^9", "moore:10", "staircase", "kayles"):
        small, large = measure(*([BOUTON, "solve", game, "--file", file] for file in files))
        times = (f"{cost.seconds:.2f} s" for cost in (small, large))
        ratio = f"{large.seconds / small.seconds:.1f}"
        print_row(f"`{game}`", *times, ratio, f"{large.mebibytes:.0f} MiB")


def long_period() -> None:
    (cost,) = measure([BOUTON, "period", "sub:3,25,48,70,73", "--json"], runs=3)
    print_header("`bouton period sub:3,25,48,70,73`", "Time", "Memory")
    period = json.loads(cost.output)["period"]
    print_row(f"period {period:,}", f"{cost.seconds:.2f} s", f"{cost.mebibytes:.0f} MiB")


if __name__ == "__main__":
    start_up()
    stream = random.Random(1)
    million = [stream.randint(0, 10**18) for _ in range(10**6)]
    with tempfile.TemporaryDirectory() as scratch:
        against_a_script(Path(scratch), million)
        many_tests(Path(scratch), stream)
        growth(Path(scratch), million)
    long_period()
