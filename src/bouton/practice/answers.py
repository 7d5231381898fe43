"""The reference answers. Each reads its input and asks the library."""

from collections.abc import Callable, Iterable, Sequence

from bouton.api import patterns, positions
from bouton.api.arguments import Solver
from bouton.practice.crossover import benchmark
from bouton.practice.tokens import LARGEST_HEAP, Tokens, number_within, unexpected
from bouton.questions.classify import classify_keys, read_keys
from bouton.support.errors import InputError
from bouton.theory.nim import nim_sum

Lines = list[str]
Note = Callable[[str], None]

_MOST_TAKES = 20
_LONGEST_CYCLE = 10**8


def answer(task: str, text: str, note: Note = lambda line: None) -> str:
    """What a program should print for an input. `note` gets the benchmark's timings."""
    tokens = Tokens(text)
    lines = _crossover(tokens, note) if task == "B" else _ANSWERS[task](tokens)
    return "".join(f"{line}\n" for line in lines)


def _nim_sum(tokens: Tokens) -> Lines:
    return [str(nim_sum(_nim_heaps(tokens)))]


def _nim_winner(tokens: Tokens) -> Lines:
    return _winner("nim", _nim_heaps(tokens))


def _nim_move(tokens: Tokens) -> Lines:
    move = positions.solve("nim", _nim_heaps(tokens)).move
    return [f"{move.index} {sum(move.to)}" if move else "NO MOVE"]


def _misere_nim(tokens: Tokens) -> Lines:
    return _winner("nim", _nim_heaps(tokens), misere=True)


def _one_heap(tokens: Tokens) -> Lines:
    heap = tokens.number("s")
    tokens.end()
    move = positions.solve("nim", [heap]).move
    return [f"WIN {heap - sum(move.to)}" if move else "LOSE"]


def _take_at_most(tokens: Tokens) -> Lines:
    count, most = tokens.number("n", most=10**5), tokens.number("m", 1, 10**9)
    return _winner(f"take:{most}", _last_heaps(tokens, count))


def _grundy_table(tokens: Tokens) -> Lines:
    count, last = tokens.number("k", 1, _MOST_TAKES), tokens.number("N", most=10**5)
    game = _subtraction(tokens.numbers(count, "take", 1))
    tokens.end()
    return [_row(patterns.table(game, last).tolist())]


def _period(tokens: Tokens) -> Lines:
    count, queries = tokens.number("k", 1, _MOST_TAKES), tokens.number("q", most=10**5)
    takes = tokens.numbers(count, "take", 1, 10**5)
    heaps = _last_heaps(tokens, queries)
    game, solver = _subtraction(takes), Solver()
    # The proof needs a window of values beyond the first cycle.
    found = patterns.period(game, _LONGEST_CYCLE + 2 * max(takes), solver=solver)
    start, period = found.preperiod or 0, found.period or 0
    if not found.proved or start + period > _LONGEST_CYCLE:
        raise InputError("expected takes whose preperiod and period add up to at most 10^8")
    values = patterns.table(game, start + period - 1, solver=solver)
    folded = [min(heap, start + (heap - start) % period) for heap in heaps]
    return [f"{start} {period}", *map(str, values[folded].tolist())]


def _moore(tokens: Tokens) -> Lines:
    count, most = tokens.number("n", most=10**5), tokens.number("k", 1, 10)
    heaps = _last_heaps(tokens, count)
    return _winner(f"moore:{most}", heaps or [0])


def _losing_heaps(tokens: Tokens) -> Lines:
    game = _game(tokens, "nim", "take:M", "sub:A,B,…", largest_limit=20)
    last = tokens.number("N", most=10**6)
    tokens.end()
    return [_row(patterns.table(game, last, losing=True).tolist())]


def _any_sum(tokens: Tokens) -> Lines:
    components = [
        (
            _game(tokens, "nim", "take:M", "sub:A,B,…", "grundy"),
            tokens.number("a heap", most=2000),
        )
        for _ in range(tokens.number("n", most=10**4))
    ]
    tokens.end()
    games = {game for game, _ in components}
    if len(games) > 10:
        raise InputError(f"expected at most 10 different games, but found {len(games):,}")
    tables = {game: patterns.table(game, 2000).tolist() for game in games}
    values = [tables[game][heap] for game, heap in components]
    return [_row(values), "FIRST" if nim_sum(values) else "SECOND"]


def _grundys_game(tokens: Tokens) -> Lines:
    heaps = _last_heaps(tokens, tokens.number("n", most=50), largest=2000)
    return _winner("grundy", heaps)


def _staircase(tokens: Tokens) -> Lines:
    stairs = tokens.numbers(tokens.number("n", most=10**5), "stair")
    tokens.end()
    move = positions.solve("staircase", stairs or [0]).move
    if move is None:
        return ["SECOND"]
    after = move.to[0]
    stair = next(stair for stair, stones in enumerate(stairs) if after[stair] < stones)
    return ["FIRST", f"{stair} {stairs[stair] - after[stair]}"]


def _check_formula(tokens: Tokens) -> Lines:
    name = _game(tokens, "nim", "misere", "take:M")
    combine = sum if tokens.choice("xor", "sum") == "sum" else nim_sum
    tokens.end()
    misere = name == "misere"
    game = "nim" if misere else name
    values = patterns.table(game, 5).tolist()

    def claim(heaps: Sequence[int]) -> bool:
        if misere and max(heaps) <= 1:
            return sum(heaps) % 2 == 0
        return bool(combine([values[heap] for heap in heaps]))

    result = patterns.verify(game, piles=3, max=5, misere=misere, claim=claim, most_examples=6**3)
    lines = [f"{result.mismatches} mismatches in {result.positions} positions"]
    if result.mismatches:
        lines.append(f"first: {_row(min(example.numbers for example in result.examples))}")
    return lines


def _classify(tokens: Tokens) -> Lines:
    found = classify_keys(read_keys(tokens.rest()))
    return [found.class_, found.why]


def _crossover(tokens: Tokens, note: Note) -> Lines:
    seed = tokens.number("a seed", most=2**64 - 1)
    tokens.end()
    races = benchmark(seed)
    for race in races:
        note(f"M={race.size}: XOR {race.xor_seconds:.2e} s, brute force {race.brute_seconds:.2e} s")
    return [f"{race.size} {_row(race.heaps)} {race.winner.name}" for race in races]


def _nim_heaps(tokens: Tokens) -> Sequence[int]:
    return _last_heaps(tokens, tokens.number("n", most=10**6))


def _last_heaps(tokens: Tokens, count: int, largest: int = LARGEST_HEAP) -> Sequence[int]:
    heaps = tokens.numbers(count, "heap", most=largest)
    tokens.end()
    return heaps


def _game(tokens: Tokens, *forms: str, largest_limit: int = LARGEST_HEAP) -> str:
    """A game of one of the `forms`, in one spelling, so that equal games have equal names."""
    expected = f"a game ({', '.join(forms)})"
    word = tokens.word(expected)
    name, colon, argument = word.casefold().partition(":")
    if (name, colon) not in (form.partition(":")[:2] for form in forms):
        raise unexpected(expected, word)
    if name == "take":
        return f"take:{number_within(argument, 'M', 1, largest_limit)}"
    if name == "sub":
        takes = {
            number_within(take, "a take", 1, LARGEST_HEAP)
            for take in argument.strip("{}").split(",")
        }
        if len(takes) > _MOST_TAKES:
            raise InputError(f"expected at most {_MOST_TAKES} takes, but found {len(takes):,}")
        return _subtraction(takes)
    return name


def _subtraction(takes: Iterable[int]) -> str:
    return f"sub:{','.join(map(str, sorted(takes)))}"


def _winner(game: str, heaps: Sequence[int], *, misere: bool = False) -> Lines:
    return [positions.solve(game, heaps, misere=misere).winner.name]


def _row(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


_ANSWERS: dict[str, Callable[[Tokens], Lines]] = {
    "1": _nim_sum,
    "2": _nim_winner,
    "3": _nim_move,
    "4": _misere_nim,
    "5": _one_heap,
    "6": _take_at_most,
    "7": _grundy_table,
    "8": _period,
    "9": _moore,
    "10": _losing_heaps,
    "11": _any_sum,
    "12": _grundys_game,
    "13": _staircase,
    "14": _check_formula,
    "15": _classify,
}
