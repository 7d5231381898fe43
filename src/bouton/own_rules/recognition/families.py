"""All that a form gives, for all states of numbers from 0 up, as a few families of options.

The form is run once on unknown numbers. It forks at each comparison, and one turn with an unknown
counter stands for all the turns of a loop. That it never fails, and always ends, is proved too.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from bouton.own_rules import form as forms
from bouton.own_rules.form import Body, Form, Statement, Var
from bouton.own_rules.recognition import arithmetic
from bouton.own_rules.recognition.arithmetic import constant_of, exactly, linear_of, plus
from bouton.own_rules.recognition.linear import (
    COUNTERS,
    MOST_NUMBERS,
    SPARE,
    Linear,
    Region,
    Unproved,
    unknown,
)
from bouton.own_rules.recognition.liveness import Liveness
from bouton.own_rules.recognition.paths import Branch, Number, Path, joined

# Work is counted, not timed, so that the same rules are always recognised. Each item of a constant
# table adds to the allowance.
_STEPS, _STEPS_FOR_AN_ITEM = 12_000, 60
# Of a loop that is followed turn by turn, unless constants bound it.
_MOST_TURNS = 40

AnyLoop = forms.For | forms.Loop


class Family(NamedTuple):
    """Each point of `region` gives its state one option. Its `counters` are those of the loops."""

    region: Region
    parts: tuple[tuple[Linear, ...], ...]
    counters: tuple[int, ...]


def families_of(form: Form) -> list[Family]:
    """Raises `Unproved`."""
    if len(form.state) > MOST_NUMBERS:
        raise Unproved
    state = {variable: unknown(place) for place, variable in enumerate(form.state)}
    numbers = {variable: exactly(number) for variable, number in state.items()}
    tracer = _Tracer(form)
    try:
        tracer.run(form.body, [Path(Branch(Region(state.values())), numbers)], ())
    except RecursionError:
        raise Unproved from None
    return tracer.families


class _Tracer:
    def __init__(self, form: Form) -> None:
        self.families: list[Family] = []
        self._live = Liveness(form.body)
        tables = {
            statement.arguments[0]
            for statement in forms.statements(form.body)
            if isinstance(statement, forms.Let) and isinstance(statement.arguments[0], forms.Table)
        }
        self._steps = _STEPS + _STEPS_FOR_AN_ITEM * sum(len(table.numbers) for table in tables)

    def run(self, body: Body, paths: list[Path], counters: tuple[int, ...]) -> list[Path]:
        """The paths that come to the end of `body`, and those that leave it."""
        left: list[Path] = []
        for statement in body:
            self._spend(len(paths))
            ways = [way for path in paths for way in self._step(statement, path, counters)]
            left += (way for way in ways if way.leaving is not None)
            paths = joined(
                (way for way in ways if way.leaving is None), self._live.after(statement)
            )
        return paths + left

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise Unproved

    def _step(self, statement: Statement, path: Path, counters: tuple[int, ...]) -> Iterator[Path]:
        match statement:
            case forms.Let(target, "item", (forms.Table() as table, place)):
                results = arithmetic.item(path, table, _read(path, place))
                yield from (way.setting(target, number) for way, number in results)
            case forms.Let(target, name, arguments):
                results = arithmetic.operate(path, name, [_read(path, each) for each in arguments])
                yield from (way.setting(target, number) for way, number in results)
            case forms.If(test, then, otherwise):
                for way, holds in arithmetic.is_true(path, _read(path, test)):
                    yield from self.run(then if holds else otherwise, [way], counters)
            case forms.Block(label, body):
                for way in self.run(body, [path], counters):
                    yield way._replace(leaving=None) if way.leaving == label else way
            case forms.Exit(label):
                yield path._replace(leaving=label)
            case forms.For() | forms.Loop():
                yield from self._loop(statement, path, counters)
            case forms.Emit(parts):
                self._emit(path, [[_read(path, atom) for atom in part] for part in parts], counters)
                yield path
            case forms.Progression(first, steps, options) if len(counters) < len(COUNTERS):
                counter = COUNTERS[len(counters)]
                turn = unknown(counter)
                row = [plus(_read(path, a), turn * b) for a, b in zip(first, steps, strict=True)]
                for way, number in self._countable(path, _read(path, options), 1):
                    inside = way.within(turn, *_below(turn, number))
                    if not inside.region.is_empty():
                        self._emit(inside, [row], (*counters, counter))
                yield path
            case _:
                raise Unproved

    def _emit(self, path: Path, parts: list[list[Number]], counters: tuple[int, ...]) -> None:
        if not path.branch.is_exact:
            raise Unproved
        for way, numbers in _all_settled(path, [number for part in parts for number in part]):
            self._spend(1)
            flat = map(linear_of, numbers)
            rows = tuple(tuple(next(flat) for _ in part) for part in parts)
            self.families.append(Family(way.region, rows, counters))

    def _countable(self, path: Path, stop: Number, step: int) -> arithmetic.Results:
        """Counting up, each of several bounds holds. Counting down, the least must be known."""
        return iter([(path, stop)]) if step > 0 else arithmetic.settled(path, stop)

    def _loop(self, loop: AnyLoop, path: Path, counters: tuple[int, ...]) -> list[Path]:
        if isinstance(loop, forms.Loop):
            return self._turns(loop, path, counters, None)
        step = constant_of(_read(path, loop.step))
        if not step:
            raise Unproved
        return [
            end
            for way, start in arithmetic.settled(path, _read(path, loop.start))
            for further, stop in self._countable(way, _read(way, loop.stop), step)
            for end in self._turns(loop, further, counters, _Range(linear_of(start), stop, step))
        ]

    def _turns(
        self, loop: AnyLoop, path: Path, counters: tuple[int, ...], bounds: "_Range | None"
    ) -> list[Path]:
        known = len(self.families)
        turns = bounds.length() if bounds else None
        if not (turns is not None and _picks_items(loop)):
            try:
                return self._all_at_once(loop, path, counters, bounds)
            except Unproved:
                del self.families[known:]
                if bounds and turns is None:
                    raise
        return self._one_by_one(loop, path, counters, bounds, turns)

    def _one_by_one(
        self,
        loop: AnyLoop,
        path: Path,
        counters: tuple[int, ...],
        bounds: "_Range | None",
        turns: int | None,
    ) -> list[Path]:
        paths, left = [path], list[Path]()
        for turn in count():
            if not paths or turn == turns:
                break
            if turns is None and turn > _MOST_TURNS:
                raise Unproved
            self._spend(1)
            ends = self._turn(loop, paths, counters, bounds, Linear(turn))
            left += (end for end in ends if end.leaving is not None)
            paths = joined((end for end in ends if end.leaving is None), self._live.each_turn(loop))
        return paths + left

    def _turn(
        self,
        loop: AnyLoop,
        paths: list[Path],
        counters: tuple[int, ...],
        bounds: "_Range | None",
        turn: Linear,
    ) -> list[Path]:
        if bounds and isinstance(loop, forms.For):
            paths = [path.setting(loop.counter, exactly(bounds.at(turn))) for path in paths]
        return self.run(loop.body, paths, counters)

    def _all_at_once(
        self, loop: AnyLoop, path: Path, counters: tuple[int, ...], bounds: "_Range | None"
    ) -> list[Path]:
        """For a loop whose variables move in equal steps, and are not read after it."""
        if len(counters) == len(COUNTERS):
            raise Unproved
        counter, known = COUNTERS[len(counters)], len(self.families)
        turn, counters = unknown(counter), (*counters, counter)
        changed = _set_in(loop)
        carried = changed & self._live.each_turn(loop)
        steps = self._first_steps(loop, path, counters, bounds, carried)
        del self.families[known:]

        def at(turns: Linear) -> dict[Var, Number]:
            return {each: plus(_read(path, each), turns * steps[each]) for each in carried}

        inside = path.within(turn, *(bounds.conditions(turn) if bounds else ()))
        inside = inside._replace(numbers=path.numbers | at(turn))
        starts = [] if inside.region.is_empty() else [inside]
        ends = self._turn(loop, starts, counters, bounds, turn)
        for end in ends:
            if end.leaving is not None:
                self._check_final(end, counter, self.families[known:])
            elif any(_read(end, each) != number for each, number in at(turn + 1).items()):
                raise Unproved
            elif not bounds and all(each.slopes[counter] >= 0 for each in end.region):
                raise Unproved  # it may never end
        labels = [*dict.fromkeys(end.leaving for end in ends if end.leaving is not None)]
        return self._leaving(loop, path, [*labels, *([None] if bounds else [])], changed)

    def _first_steps(
        self,
        loop: AnyLoop,
        path: Path,
        counters: tuple[int, ...],
        bounds: "_Range | None",
        carried: set[Var],
    ) -> dict[Var, int]:
        """A guess, to be proved by induction: how far each variable moves in the first turn."""
        ends = self._turn(loop, [path.within()] if carried else [], counters, bounds, Linear(0))
        end = next((end for end in ends if end.leaving is None), path)
        return {
            each: (_read(end, each)[0].dividend - _read(path, each)[0].dividend).constant
            // _read(path, each)[0].divisor
            for each in carried
        }

    def _check_final(self, end: Path, counter: int, families: Sequence[Family]) -> None:
        """The families take every turn to be reached, so none may give anything after an exit."""
        earlier = end.region.putting(counter, unknown(SPARE))
        later = earlier.where(unknown(counter) - unknown(SPARE) - 1)
        self._spend(len(families))
        if not all(later.where(*family.region).is_empty() for family in families):
            raise Unproved

    def _leaving(
        self, loop: AnyLoop, path: Path, labels: Sequence[int | None], changed: set[Var]
    ) -> list[Path]:
        """It is not worked out which way out a state takes, so the ways must meet again."""
        ways = []
        for label in labels:
            live = self._live.after(loop) if label is None else self._live.after_block(label)
            if changed & live:
                raise Unproved
            way, path = (path, path) if label == labels[-1] else path.either_way()
            ways.append(way._replace(leaving=label))
        return ways


class _Range(NamedTuple):
    start: Linear
    stop: Number
    step: int

    def at(self, turn: Linear) -> Linear:
        return self.start + turn * self.step

    def conditions(self, turn: Linear) -> list[Linear]:
        """Under which a turn from 0 up is in the range."""
        if self.step > 0:
            return _below(self.at(turn), self.stop)
        return [plus(self.stop, self.at(turn) * -1)[0].dividend.denied()]

    def length(self) -> int | None:
        span = constant_of(plus(self.stop, self.start * -1))
        return None if span is None else max(0, -(-span // self.step))


def _below(value: Linear, bound: Number) -> list[Linear]:
    return [floor.dividend for floor in plus(bound, value * -1 - 1)]


def _read(path: Path, atom: Any) -> Number:
    if isinstance(atom, int):
        return exactly(int(atom))
    if atom not in path.numbers:
        raise Unproved
    return path.numbers[atom]


def _all_settled(path: Path, numbers: Sequence[Number]) -> Iterator[tuple[Path, list[Number]]]:
    if not numbers:
        yield path, []
        return
    for way, first in arithmetic.settled(path, numbers[0]):
        yield from ((end, [first, *rest]) for end, rest in _all_settled(way, numbers[1:]))


def _set_in(loop: AnyLoop) -> set[Var]:
    return {
        statement[0]
        for statement in forms.statements([loop])
        if isinstance(statement, forms.Let | forms.For)
    }


def _picks_items(loop: AnyLoop) -> bool:
    """Whether it goes through a table, and so has nothing to gain from an unknown counter."""
    return isinstance(loop, forms.For) and any(
        isinstance(each, forms.Let) and each.operation == "item" and loop.counter in each.arguments
        for each in loop.body
    )
