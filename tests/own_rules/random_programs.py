"""Random rules in the Python that the reader knows, as source text. They always end."""

from random import Random

HEADER = """\
import math
from itertools import combinations, count, permutations, product
from math import gcd, isqrt
from bouton import Split

TABLE = [5, -3, 0, 8, 2, 2**40, 7, 1, -9, 4, 6, 3, 11, 13, -1, 2, 9, 10, 12, 15]
PAIRS = [(i % 5, 3 - i % 7) for i in range(18)]
ARCS = {0: [], 1: [0], 2: [0, 1], 5: [3, 2, 0]}
SOME = {1, 4, 9, 16, 25, -2}
"""
LARGE = [2**31, 2**32, 2**52, 2**53 + 1, 2**62, 2**63 - 1, -(2**63), 3037000500]
RELATIONS = ["<", "<=", ">", ">=", "==", "!="]

# In a pattern, N is a number, S a small one, T a test, I an iterable, L a list and Q a sequence.
NUMBERS = [
    *(f"(N {sign} N)" for sign in "++--*&|^"),
    *("(N // N)", "(N % N)", "(N // 3)", "(N % 7)", "(N % -4)", "(N // -5)", "(N >> S)"),
    *("(N << S)", "(N ** 2)", "(S ** S)", "(N >> abs(N))", "(-N)", "(~N)", "abs(N)", "gcd(N, N)"),
    *("min(N, N)", "max(N, N, N)", "isqrt(abs(N))", "(N).bit_length()", "(N).bit_count()"),
    *("(N and N)", "(N or N)", "(N if T else N)", "T", "divmod(N, N)[S % 2]", "TABLE[N % 30 - 15]"),
    *("sum(I)", "max(I, default=N)", "min(L + [N])", "len(L)", "(L + [N])[-1]", "Q[S % 2]"),
    *(
        "L.count(N)",
        "max([N, *L], key=lambda k: k % 3)",
        "min((N, N), key=abs)",
        "len(set(I))",
        "len(set(I) - {N})",
        "max(set(I) & SOME | {N})",
    ),
    *(
        "len(str(abs(N)))",
        "sum(map(int, str(abs(N))))",
        "int(max(str(abs(N))))",
        "(N, N, N)[S % 3]",
    ),
    *("math.comb(S, S)", "math.lcm(N, S)", "pow(N, S, 1009)", "int(N / 3)", "math.ceil(N / -7)"),
    *("int(abs(N) ** 0.5)", "bin(N).count('1')", "(L + [1]).index(1)", "len(range(N, N, 3))"),
    *("max((N, N), (N, N))[1]", "sorted((N, N, N), reverse=T)[0]", "PAIRS[N % 18][S % 2]"),
]
TESTS = [
    *(f"(N {relation} N)" for relation in RELATIONS * 2),
    *("(N < N <= N)", "(not N)", "(T and T)", "(T or T)", "(N in SOME)", "(N not in I)"),
    *("any(I)", "all(I)", "bool(L)", "((N, N) < (N, N))", "(N <= N / 2)", "(N / 3 < N)"),
    *("(S > math.sqrt(S))", "('1' in str(abs(N)))", "(N in {2, 3, 19})", "((N, N) in PAIRS)"),
]
SEQUENCES = [
    *("range(S)", "range(S, S)", "range(S, -S, -2)", "range(-3, S, S + 1)", "L", "(N, N)"),
    *("ARCS.get(S, ())", "((N,) if T else (N, N))"),
]
LISTS = [
    *("[N, N]", "[]", "list(I)", "sorted(I)", "(L + L)", "([N] * S)", "L[S:]", "L[::-1]"),
    *("TABLE[S - 4:S]", "sorted(set(I), reverse=True)", "L[-S:S:2]", "[N, *I]"),
    *("sorted([N, N, N], key=lambda k: k & 3)", "[int(d) for d in sorted(str(abs(N)))]"),
]
ITERABLES = [
    *("Q", "Q", "Q", "Q", "reversed(range(S))", "reversed(L)", "map(abs, I)", "filter(None, I)"),
    *("map(sum, zip(L, range(S)))", "map(sum, enumerate(I))", "map(max, product(range(S), (N,)))"),
    *(
        "(p - 2 * q for p, q in combinations(range(S), 2))",
        "(p - q for p, q in permutations(L, 2))",
    ),
]
PATTERNS = {"N": NUMBERS, "T": TESTS, "Q": SEQUENCES, "L": LISTS, "I": ITERABLES}


class Author:
    """It writes the function `rules`, for a heap or, with a `length`, for a tuple."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.length = self.random.choice([None, None, 2, 3])
        self.numbers, self.lists, self.helpers, self.generators = [], [], [], []
        self.names, self.lines = 0, HEADER.splitlines()
        self.give = self.leave = None

    def program(self):
        for _ in range(self.random.randrange(3)):
            self.helper(is_generator=self.random.random() < 0.5)
        self.rules()
        return "\n".join(self.lines) + "\n"

    def state(self, *, is_large):
        def number():
            if is_large and self.random.random() < 0.7:
                near = self.random.choice(LARGE) // self.random.choice([1, 1, -1, 2, 3])
                return near + self.random.randint(-2, 2)
            return self.random.randint(-9, 30)

        return number() if self.length is None else tuple(number() for _ in range(self.length))

    def name(self):
        self.names += 1
        return f"v{self.names}"

    def filled(self, pattern, depth=2):
        """Capitals that stand alone are the holes."""
        padded = f" {pattern} "
        return "".join(
            self.hole(letter, depth)
            if letter in "NSTQLI" and not (before.isalpha() or after.isalpha())
            else letter
            for before, letter, after in zip(padded, pattern, padded[2:], strict=False)
        )

    def hole(self, kind, depth):
        choice, chance = self.random.choice, self.random.random()
        if kind == "S":
            return choice([str(self.random.randrange(5)), self.filled("(N % 6)", depth - 1)])
        if kind == "N" and (depth <= 0 or chance < 0.35):
            constant = choice([*LARGE, 2**64]) if chance < 0.01 else self.random.randint(-3, 9)
            return choice([f"({constant})", choice(self.numbers), choice(self.numbers)])
        if kind == "L" and self.lists and (depth <= 0 or chance < 0.5):
            return choice(self.lists)
        if depth <= 0:
            return self.filled({"T": "(N < N)", "L": "[N, N]"}.get(kind, "range(S)"), 0)
        if kind == "N" and self.helpers and chance > 0.9:
            return self.filled(f"{choice(self.helpers)}(N, N)", depth - 1)
        if kind == "I" and self.generators and chance > 0.8:
            return self.filled(f"{choice(self.generators)}(N, N)", depth - 1)
        if kind in "LI" and chance > 0.6:
            return self.comprehension("[]" if kind == "L" else "()", "N", depth - 1)
        return self.filled(choice(PATTERNS[kind]), depth - 1)

    def comprehension(self, brackets, item, depth):
        outer, clauses = list(self.numbers), ""
        for _ in range(self.random.choice([1, 1, 1, 2])):
            clauses += self.filled(f" for {(name := self.name())} in I", depth)
            self.numbers += [name] * 3
            clauses += self.filled(self.random.choice(["", " if T"]), depth)
        text = brackets[0] + self.filled(item, depth) + clauses + brackets[1]
        self.numbers = outer
        return text

    def option(self):
        part = "N" if self.length is None else "(" + "N, " * self.length + ")"
        return self.random.choice([part] * 5 + [f"Split({part}, {part})"])

    def write(self, indent, pattern, depth=2):
        self.lines.append("    " * indent + self.filled(pattern, depth))

    def helper(self, *, is_generator):
        name, self.numbers, self.lists = self.name(), ["a", "b"], []
        self.write(0, f"def {name}(a, b):")
        self.give = (lambda: "yield N") if is_generator else None
        self.leave = "return" if is_generator else "return N"
        self.block(1, self.random.randint(1, 2), in_loop=False)
        self.write(1, "yield N" if is_generator else "return N", 1)
        (self.generators if is_generator else self.helpers).append(name)

    def rules(self):
        self.numbers, self.lists = ["a", "b", "c"][: self.length or 1], []
        self.write(0, "def rules(s):")
        self.write(1, ", ".join(self.numbers) + " = s")
        style = self.random.choice(["yield", "yield", "list", "list", "set"])
        one, many = {
            "yield": ("yield {}", "yield from {}"),
            "list": ("moves.append({})", "moves += {}"),
            "set": ("moves.add({})", "moves.update({})"),
        }[style]
        self.give_one, self.leave = one, "return" if style == "yield" else "return moves"
        self.give = lambda: (
            one.format(self.option())
            if self.random.random() < 0.7
            else many.format(self.comprehension("[]", self.option(), 1))
        )
        self.write(1, {"yield": "pass", "list": "moves = []", "set": "moves = set()"}[style])
        if self.random.random() < 0.3:
            self.even_loop()
        else:
            self.block(1, self.random.randint(1, 4), in_loop=False)
        self.write(1, self.give(), 1)
        self.write(1, self.leave)

    def even_loop(self):
        """One that may become a progression, or narrowly must not."""
        choice, between = self.random.choice, self.random.randint

        def linear():
            return f"({between(-2, 2)} * t + {choice(['a', 'a // 2', 'S', 'S', 'N'])})"

        def guard():
            test = f"{linear()} {choice(RELATIONS[:4] * 3 + RELATIONS)} {linear()}"
            return choice([test] * 4 + [f"{test} and T", f"T or {test}", f"not {test}", "a % 2"])

        self.write(1, "u = S", 0)
        if is_while := self.random.random() < 0.3:
            self.write(1, f"t = S - {between(0, 9)}", 0)
            self.write(1, "while t < a % 23:")
        else:
            step = choice([1, 1, 1, 2, 3, -1, -2])
            ends = ["S - 4", "a % 23"][:: 1 if step > 0 else -1]
            self.write(1, f"for t in range({ends[0]}, {ends[1]}, {step}):", 0)
        lines = [
            f"if {guard()}: {choice(['break', 'break', 'continue', self.leave])}" for _ in "12"
        ]
        lines = [*lines[: between(0, 2)], *[choice(["u += 2", "u -= 1", "u += t"])] * between(0, 1)]
        numbers = [choice([linear(), linear(), "u"]) for _ in range(self.length or 1)]
        given = self.give_one.format(f"({', '.join(numbers)})")
        lines.insert(choice([0, 9, 9]), choice([given, f"if {guard()}: {given}"]))
        for line in [f"t += {between(1, 3)}"] * is_while + lines:
            self.write(2, line, 0)
        if self.random.random() < 0.3:
            self.write(1, f"else: {self.give()}", 0)
        self.numbers += ["u"] * choice([0, 0, 0, 3])

    def block(self, indent, statements, *, in_loop):
        numbers, lists = list(self.numbers), list(self.lists)
        for _ in range(statements):
            self.statement(indent, in_loop=in_loop)
        if indent > 1:
            self.numbers, self.lists = numbers, lists

    def statement(self, indent, *, in_loop):
        choice, new = self.random.choice, self.name()
        kinds = ["give", "give", "new", "change", "change", "list", "jump", "closure"]
        kind = choice(
            kinds + ["mutate"] * 3 * bool(self.lists) + ["if", "loop", "loop"] * (indent < 3)
        )
        old, other = choice(self.numbers), choice(self.numbers)
        if kind == "give" and self.give:
            self.write(indent, self.give())
        elif kind == "change":
            ways = ["{0} = N", "{0} += N", "{0} //= 2", "{0}, {1} = {1}, N", "{0} ^= N"]
            self.write(indent, choice(ways).format(old, other))
        elif kind == "list":
            self.write(indent, f"{new} = L")
            self.lists.append(new)
        elif kind == "mutate":
            ways = ["{}.append(N)", "{} += (N, N)", "{}.sort()", "{}.sort(reverse=True)"]
            ways += ["if {0}: {0}[N % len({0})] = N", "if {0}: {0}[-1] -= N", "{} = L"]
            self.write(indent, choice(ways).format(choice(self.lists)), 1)
        elif kind == "jump":
            self.write(
                indent, f"if T: {choice([self.leave] + ['break', 'continue'] * 2 * in_loop)}"
            )
        elif kind == "closure":
            self.write(indent, f"{new} = lambda k, d={other}: k - d + {old}")
            self.write(indent, f"{old} += N", 1)
            self.write(indent, f"{other} = {new}(N)", 1)
        elif kind == "if":
            for opening in ["if T:", "elif N:", "else:"][:: choice([1, 2, 3])]:
                self.write(indent, opening)
                self.block(indent + 1, self.random.randint(1, 2), in_loop=in_loop)
        elif kind == "loop":
            self.loop(indent, new, in_loop=in_loop)
        else:
            self.write(indent, f"{new} = N")
            self.numbers.append(new)

    def loop(self, indent, name, *, in_loop):
        style, numbers = self.random.randrange(8), list(self.numbers)
        turns = self.name()
        if style < 2:
            self.write(indent, f"{turns} = S")
            self.write(indent, f"while {turns} and T:" if style else f"while {turns} > 0:", 1)
            self.write(indent + 1, f"{name} = {turns} = {turns} - 1")
        elif style == 2:
            self.write(indent, f"for {name} in count(-S, 2):")
            self.write(indent + 1, f"if {name} > S: break")
        else:
            # A copy, or a loop that adds to its own list would not end.
            source = self.random.choice(["range(S)", "range(S, S + 3)", "[*I]", "{N, N, 2}"])
            generator = (
                f"{self.random.choice(self.generators)}(N, N)" if self.generators else source
            )
            self.write(indent, f"for {name} in {generator if style == 3 else source}:")
        self.numbers += [name] * 2
        self.block(indent + 1, self.random.randint(1, 3), in_loop=True)
        self.numbers = numbers
        if self.random.random() < 0.25:
            self.write(indent, "else:")
            self.block(indent + 1, 1, in_loop=in_loop)
