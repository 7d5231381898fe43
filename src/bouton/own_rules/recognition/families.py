"""All that a form gives, for all states of numbers from 0 up, as a few families of options.

The form is run once on unknown numbers. It forks at each comparison, and one turn with an unknown
counter stands for all the turns of a loop. That it never fails, and always ends, is proved too.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from bouton.own_rules import form as forms
from bouton.own_rules.form import Body, Form, Statement, Var
from bouton.own_rules.recognition import arithmetic
from bouton.own_rules.recognition.arithmetic import constant_of, exactly, linear_of, plus
from bouton.own_rules.recognition.linear import COUNTER, SPARE, Linear, Region, Unproved, unknown
from bouton.own_rules.recognition.liveness import Liveness
from bouton.own_rules.recognition.paths import Branch, Number, Path, joined
from bouton.support.budget import Meter

# Work is counted, not timed, so that the same rules are always recognised. Each constant of a
# table adds to the allowance.
_STEPS, _STEPS_FOR_A_CONSTANT = 6000, 60
# A loop is followed turn by turn at once if it is this short, and at last if nothing bounds it.
_FEW_TURNS, _MOST_UNBOUNDED_TURNS = 256, 40
_TURN = unknown(COUNTER)

AnyLoop = forms.For | forms.Loop


class Family(NamedTuple):
    """Each point of `region` gives its state one option.

    The families of a state come in the order of the list, but those with a counter take turns
    with the others of their `loop`, which is the place of the first.
    """

    region: Region
    parts: tuple[tuple[Linear, ...], ...]
    loop: int | None


def families_of(form: Form, meter: Meter, *, only_loops: bool = False) -> list[Family]:
    """Raises `Unproved`; with `only_loops`, at the first family that has no counter."""
    if len(form.state) > COUNTER:
        raise Unproved
    state = {variable: unknown(place) for place, variable in enumerate(form.state)}
    numbers = {variable: exactly(number) for variable, number in state.items()}
    tracer = _Tracer(form, meter, only_loops)
    try:
        tracer.run(form.body, [Path(Branch(Region(state.values())), numbers)])
    except RecursionError:
        raise Unproved from None
    return tracer.families


def constants_in(form: Form) -> int:
    """How many different numbers its tables hold."""
    lets = (each for each in forms.statements(form.body) if isinstance(each, forms.Let))
    tables = {let.arguments[0] for let in lets if isinstance(let.arguments[0], forms.Table)}
    return sum(len(set(table.numbers)) for table in tables)


class _Range(NamedTuple):
    """Counting up, `stop` may be the least of several bounds.

    A range that starts at a quotient is counted from zero instead, and the turns
    before its start fail the condition `first_turn`.
    """

    start: Linear
    stop: Number
    step: int
    first_turn: Linear | None = None

    def at(self, turn: Linear) -> Linear:
        return self.start + turn * self.step

    def conditions(self, turn: Linear) -> list[Linear]:
        """Under which a turn from 0 up is in the range."""
        if self.step > 0:
            return [floor.dividend for floor in plus(self.stop, self.at(turn) * -1 - 1)]
        return [plus(self.stop, self.at(turn) * -1)[0].dividend.denied()]

    def length(self) -> int | None:
        span = constant_of(plus(self.stop, self.start * -1))
        return None if span is None or self.first_turn else max(0, -(-span // self.step))


class _Tracer:
    def __init__(self, form: Form, meter: Meter, only_loops: bool) -> None:
        self.families: list[Family] = []
        self._live, self._meter, self._only_loops = Liveness(form.body), meter, only_loops
        self._steps = _STEPS + _STEPS_FOR_A_CONSTANT * constants_in(form)
        #: As in `Family`, while a loop has the counter.
        self._loop: int | None = None

    def run(self, body: Body, paths: list[Path]) -> list[Path]:
        """The paths that come to the end of `body`, and those that leave it."""
        left: list[Path] = []
        for statement in body:
            ways = [way for path in paths for way in self._step(statement, path)]
            paths = _going_on(ways, left, self._live.after(statement))
        return paths + left

    def _spend(self, steps: int = 1) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise Unproved
        self._meter.tick()

    def _step(self, statement: Statement, path: Path) -> Iterator[Path]:
        self._spend()
        match statement:
            case forms.Let(target, "copy", _) if target not in self._live.after(statement):
                yield path
            case forms.Let(target, "item", (forms.Table() as table, place)):
                results = arithmetic.item(path, table, _read(path, place))
                yield from (way.setting(target, number) for way, number in results)
            case forms.Let(target, name, arguments):
                results = arithmetic.operate(path, name, [_read(path, each) for each in arguments])
                yield from (way.setting(target, number) for way, number in results)
            case forms.If(test, then, otherwise):
                for way, holds in arithmetic.is_true(path, _read(path, test)):
                    yield from self.run(then if holds else otherwise, [way])
            case forms.Block(label, body):
                for way in self.run(body, [path]):
                    yield way._replace(leaving=None) if way.leaving == label else way
            case forms.Exit(label):
                yield path._replace(leaving=label)
            case forms.For():
                for way, bounds in _ranges(statement, path):
                    yield from self._turns(statement, way, bounds)
            case forms.Loop():
                yield from self._turns(statement, path, None)
            case forms.Emit(parts):
                self._emit(path, [[_read(path, a) for a in part] for part in parts], self._loop)
                yield path
            case forms.Progression(first, steps, options) if self._loop is None:
                row = [plus(_read(path, a), _TURN * b) for a, b in zip(first, steps, strict=True)]
                bounds = _Range(Linear(0), _read(path, options), 1)
                for inside in _inside(path, bounds):
                    self._emit(inside, [row], len(self.families))
                yield path
            case _:
                raise Unproved

    def _emit(self, path: Path, parts: list[list[Number]], loop: int | None) -> None:
        if not path.branch.is_exact or (self._only_loops and loop is None):
            raise Unproved
        for way, numbers in _all_settled(path, [number for part in parts for number in part]):
            self._spend()
            flat = map(linear_of, numbers)
            rows = tuple(tuple(next(flat) for _ in part) for part in parts)
            self.families.append(Family(way.region, rows, loop))

    def _turns(self, loop: AnyLoop, path: Path, bounds: _Range | None) -> list[Path]:
        known, length = len(self.families), bounds.length() if bounds else None
        is_listed = length is not None and (length <= _FEW_TURNS or _picks_items(loop))
        if self._loop is None and not is_listed:
            self._loop = known
            try:
                with suppress(Unproved):
                    return self._all_at_once(loop, path, bounds)
            finally:
                self._loop = None
            del self.families[known:]
        return self._one_by_one(loop, path, bounds)

    def _one_by_one(self, loop: AnyLoop, path: Path, bounds: _Range | None) -> list[Path]:
        if bounds and bounds.first_turn:
            raise Unproved
        paths, ended = [path], list[Path]()
        is_bounded = bounds is not None and bounds.length() is not None
        for turn in count():
            for condition in bounds.conditions(Linear(turn)) if bounds else ():
                sides = [side for way in paths for side in way.fork(condition)]
                paths = [way for way, holds in sides if holds]
                ended += (way for way, holds in sides if not holds)
            if not paths:
                break
            if turn > _MOST_UNBOUNDED_TURNS and not is_bounded:
                raise Unproved
            self._spend()
            ends = self._turn(loop, paths, bounds, Linear(turn))
            paths = _going_on(ends, ended, self._live.each_turn(loop))
        return ended

    def _turn(
        self, loop: AnyLoop, paths: list[Path], bounds: _Range | None, turn: Linear
    ) -> list[Path]:
        if bounds and isinstance(loop, forms.For):
            paths = [path.setting(loop.counter, exactly(bounds.at(turn))) for path in paths]
        return self.run(loop.body, paths)

    def _all_at_once(self, loop: AnyLoop, path: Path, bounds: _Range | None) -> list[Path]:
        """For a loop whose variables move in equal steps, and are not read after it."""
        changed = _set_in(loop)
        # One that is unset stays so in the unknown turn, where to read it ends the attempt.
        carried = changed & self._live.each_turn(loop) & path.numbers.keys()
        steps = self._first_steps(loop, path, bounds, carried)

        def at(turn: Linear) -> dict[Var, Number]:
            return {each: plus(_read(path, each), turn * step) for each, step in steps.items()}

        start = path._replace(numbers=path.numbers | at(_TURN))
        ends = self._turn(loop, _inside(start, bounds), bounds, _TURN)
        for end in ends:
            if end.leaving is not None:
                self._check_nothing_follows(end)
            elif any(_read(end, each) != number for each, number in at(_TURN + 1).items()):
                raise Unproved
            elif not bounds and all(each.slopes[COUNTER] >= 0 for each in end.region):
                raise Unproved  # it may never end
        labels = [*dict.fromkeys(end.leaving for end in ends if end.leaving is not None)]
        return self._ways_out(loop, path, [*labels, *([None] if bounds else [])], changed)

    def _first_steps(
        self, loop: AnyLoop, path: Path, bounds: _Range | None, carried: set[Var]
    ) -> dict[Var, int]:
        """A guess, to be proved by induction: how far each variable moves in the first turn."""
        if carried and bounds and bounds.first_turn:
            raise Unproved
        ends = self._turn(loop, [path.within()] if carried else [], bounds, Linear(0))
        del self.families[self._loop :]
        end = next((end for end in ends if end.leaving is None), path)
        moves = {each: (_read(path, each)[0], _read(end, each)[0]) for each in carried}
        return {
            each: (after.dividend - before.dividend).constant // before.divisor
            for each, (before, after) in moves.items()
        }

    def _check_nothing_follows(self, end: Path) -> None:
        """The families take every turn to be reached, so none may give anything after an exit."""
        later = end.region.putting(COUNTER, unknown(SPARE)).where(_TURN - unknown(SPARE) - 1)
        for family in self.families[self._loop :]:
            self._spend()
            if not later.where(*family.region).is_empty():
                raise Unproved

    def _ways_out(
        self, loop: AnyLoop, path: Path, labels: Sequence[int | None], changed: set[Var]
    ) -> list[Path]:
        """It is not worked out which of them a state takes, so they must meet again."""
        ways = []
        for label in labels:
            live = self._live.after(loop) if label is None else self._live.after_block(label)
            if changed & live:
                raise Unproved
            way, path = (path, path) if label == labels[-1] else path.either_way()
            ways.append(way._replace(leaving=label))
        return ways


def _going_on(ways: list[Path], left: list[Path], live: set[Var]) -> list[Path]:
    """The others are added to `left`."""
    left += (way for way in ways if way.leaving is not None)
    return joined((way for way in ways if way.leaving is None), live)


def _ranges(loop: forms.For, path: Path) -> Iterator[tuple[Path, _Range]]:
    step, stop = constant_of(_read(path, loop.step)), _read(path, loop.stop)
    if not step:
        raise Unproved
    for way, start in arithmetic.settled(path, _read(path, loop.start)):
        for further, end in [(way, stop)] if step > 0 else arithmetic.settled(way, stop):
            if start[0].divisor == 1 or abs(step) > 1:
                yield further, _Range(linear_of(start), end, step)
            else:
                (too_early,) = _Range(Linear(0), start, step).conditions(_TURN)
                yield further, _Range(Linear(0), end, step, too_early.denied())


def _inside(path: Path, bounds: _Range | None) -> list[Path]:
    """The path into any one turn, if there is one."""
    conditions = [bounds.first_turn or _TURN, *bounds.conditions(_TURN)] if bounds else [_TURN]
    inside = path.within(*conditions)
    return [] if inside.region.is_empty() else [inside]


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
    return {each[0] for each in forms.statements([loop]) if isinstance(each, forms.Let | forms.For)}


def _picks_items(loop: AnyLoop) -> bool:
    """Whether it goes through a table, and so has nothing to gain from an unknown counter."""
    return isinstance(loop, forms.For) and any(
        isinstance(each, forms.Let) and each.operation == "item" and loop.counter in each.arguments
        for each in loop.body
    )
