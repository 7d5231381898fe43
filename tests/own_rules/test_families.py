"""The families of a random linear program list CPython's options, in its order."""

import random
from itertools import islice

from bouton import Split
from bouton.own_rules.reading import Unreadable, read_rules
from bouton.own_rules.recognition.families import families_of
from bouton.own_rules.recognition.linear import Unproved
from bouton.own_rules.recognition.listing import Listing
from bouton.own_rules.sources import SOURCES
from bouton.support.budget import Meter

FILE = "<linear program>"
PLAIN = ["{a}", "{a}", "{c}", "{a} + {c}", "{a} - {c}", "{a} - {b}", "2 * {a} - {c}"]
BOUNDS = [*PLAIN, "({a} - {c}) // 2", "{a} // 3", "min({a}, {c})", "max({a}, {b} - {c})"]
BOUNDS += ["{c} - {a} // 2", "abs({a} - {c})", "min({a} // 2, {b} - {c})", "{a} >> 1"]


def number(rng, names, kinds=BOUNDS):
    return rng.choice(kinds).format(a=rng.choice(names), b=rng.choice(names), c=rng.randrange(9))


def condition(rng, names):
    sign = rng.choice(["<", "<=", ">", ">=", "==", "!="])
    test = f"{number(rng, names)} {sign} {number(rng, names)}"
    return rng.choice([test, test, f"{test} and {number(rng, names)}", f"not {test}"])


def block(rng, names, depth, in_loop):
    lines = []
    for _ in range(rng.randint(1, 2)):
        name = f"v{depth}"
        kind = rng.choice(["yield", "split", "exit", *["if", "for", "while"] * (depth < 3)])
        if kind == "yield":
            lines.append(f"yield {number(rng, names, PLAIN)}")
        elif kind == "split":
            lines.append(f"yield Split({number(rng, names, PLAIN)}, min({names[-1]}, n - 3))")
        elif kind == "exit":
            way = rng.choice(["return", *["break", "break", "continue"] * (in_loop == "for")])
            lines += [f"if {condition(rng, names)}:", f"    {way}"]
        elif kind == "if":
            lines += [f"if {condition(rng, names)}:", *block(rng, names, depth + 1, in_loop)]
        elif kind == "for":
            bounds = f"{number(rng, names)}, {number(rng, names)}, {rng.choice([1, 1, -1, 2, -3])}"
            lines += [f"for {name} in range({bounds}):"]
            lines += block(rng, [*names, name], depth + 1, "for")
        else:
            lines += [f"{name} = {number(rng, names)}", f"while {name} < {number(rng, names)}:"]
            lines += block(rng, [*names, name], depth + 1, "while")
            lines += [f"    {name} += {rng.randint(1, 2)}"]
    return [f"    {line}" for line in lines]


def is_traced(seed):
    lines = ["def rules(n):", *block(random.Random(seed), ["n"], 0, None), "    yield n"]
    SOURCES[FILE] = source = "\n".join(lines) + "\n"
    namespace = {"Split": Split}
    exec(compile(source, FILE, "exec"), namespace)
    try:
        families = families_of(read_rules(namespace["rules"], None, in_parts=False), Meter())
    except (Unreadable, Unproved):
        return False
    for heap in [*range(25), 100, 101]:
        options = islice(namespace["rules"](heap), 500)
        expected = [each.parts if type(each) is Split else (each,) for each in options]
        assert list(islice(Listing(families, heap), 500)) == expected, f"{heap}:\n{source}"
    return True


def test_random_linear_programs():
    assert sum(map(is_traced, range(100))) > 50
