"""Counts, boxes and checks, as whole processes."""

import sys
from pathlib import Path

from measure import BOUTON, measure, print_header, print_row

BOUNDS = ",".join(str(10**18 - 7**power) for power in range(12, 22))
QUESTIONS = [
    "count nim --piles 10 --max 10^18",
    "count nim --bounds BOUNDS --min 1",
    "count nim --piles 10 --max 10^18 --total 3*10^18",
    "count nim --piles 10 --max 10^18 --unordered --misere",
    "count nim --piles 10^5 --max 10^18 --min 1 --mod 10^9+7",
    "count moore:3 --piles 10 --max 10^18",
    "count kayles --piles 10 --max 10^18",
    "count take:10^9 --piles 10 --max 10^18",
    "count nim --bounds BOUNDS --total 3*10^18",
    "count moore:3 --bounds BOUNDS",
    "count nim --piles 10^5 --max 10^18 --unordered --mod 10^9+7",
    "count wythoff --piles 2 --max 10^5",
    "verify nim",
    "verify kayles --misere",
]

RULES = Path(__file__).with_name("study_rules.py")
COPRIME = f"count {RULES}:CoprimeNim --piles 10^7 --min 1 --max 9999999 --mod 10^9+7"
BOXES = [
    f"table {RULES}:three_heap_wythoff --box 400x400x400 --losing",
    "table wythoff --box 2000x2000",
    "solve wythoff 1500 2000 + nim 3",
]


def compare_with_numpy() -> None:
    script = [sys.executable, str(RULES)]
    ours, *theirs = measure([BOUTON, *COPRIME.split()], [*script, "hook"], script, runs=2)
    assert all(f" {cost.output.strip()} " in ours.output for cost in theirs)
    print_header("10^7 heaps of coprime Nim", "Time", "Memory")
    names = ("Bouton, from the hook", "NumPy, from the hook", "NumPy, from the sieve's array")
    for name, cost in zip(names, (ours, *theirs), strict=True):
        print_row(name, f"{cost.seconds:.2f} s", f"{cost.mebibytes:.0f} MiB")


def fill_boxes() -> None:
    print_header("Question", "Time", "Memory")
    for question in BOXES:
        (cost,) = measure([BOUTON, *question.split()], runs=2)
        shown = question.replace(str(RULES), RULES.name)
        print_row(f"`{shown}`", f"{cost.seconds:.2f} s", f"{cost.mebibytes:.0f} MiB")


if __name__ == "__main__":
    print_header("Question", "Time")
    for question in QUESTIONS:
        (cost,) = measure([BOUTON, *question.replace("BOUNDS", BOUNDS).split()], runs=2)
        print_row(f"`{question}`", f"{cost.seconds:.2f} s")
    compare_with_numpy()
    fill_boxes()
