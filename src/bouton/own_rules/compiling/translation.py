"""A form's statements in LLVM's language."""

from array import array
from typing import NamedTuple

from bouton.own_rules import form as forms
from bouton.own_rules.compiling.arithmetic import DECLARATIONS, operate
from bouton.own_rules.compiling.writer import HIGHEST, LOWEST, Writer, fits
from bouton.own_rules.form import Atom, Body, Buffer, Form, Table, statements

NO_ANSWER, NO_ROOM = -1, -2
# A turn of a loop takes a unit of fuel for every few nanoseconds that it may last.
_FUEL = 1 << 28
_STATEMENTS_PER_UNIT = 16
_SLOW_OPERATIONS = {"gcd": 256, "pow": 32, "floordiv": 8, "mod": 8, "isqrt": 16}
_BUFFER_WORDS, _MOST_SCRATCH_WORDS = 1 << 18, 1 << 20

_MODULE = """{declarations}
define i64 @options(ptr noalias %state, ptr noalias %out, i64 %capacity, ptr noalias %scratch)
    nounwind "no-builtins" {{
{body}
no_answer:
ret i64 {no_answer}
no_room:
ret i64 {no_room}
}}
!0 = !{{!"branch_weights", i32 1, i32 100000}}
!1 = !{{!"branch_weights", i32 100000, i32 1}}
"""


class Program(NamedTuple):
    """The text has the addresses of the `tables`, which must outlive its code."""

    text: str
    tables: "list[array[int]]"
    scratch_words: int


def translate(form: Form) -> Program:
    return _Translator(form).program()


def buffers_of(body: Body) -> list[Buffer]:
    cleared = (each.buffer for each in statements(body) if isinstance(each, forms.Clear))
    return list(dict.fromkeys(cleared))


def buffer_words(buffers: int) -> int:
    """The room of each, when there are so many."""
    return min(_BUFFER_WORDS, _MOST_SCRATCH_WORDS // (buffers or 1))


class _Translator(Writer):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self._buffers = buffers_of(form.body)
        self._buffer_words = buffer_words(len(self._buffers))
        self._tables: dict[tuple[int, ...], array[int]] = {}
        self._ends: dict[int, str] = {}

    def program(self) -> Program:
        for place, variable in enumerate(self._form.state):
            self.store(variable, self.let(f"load i64, ptr {self.word('%state', place)}"))
        for key in ("written", *self._buffers):
            self.store(key, 0)
        self.store("fuel", _FUEL)
        self._run(self._form.body)
        self.write(f"ret i64 {self.load('written')}")
        cells = [f"{cell} = alloca i64" for cell in self.cells.values()]
        body = "\n".join(cells + self.lines)
        text = _MODULE.format(
            declarations=DECLARATIONS, body=body, no_answer=NO_ANSWER, no_room=NO_ROOM
        )
        return Program(text, list(self._tables.values()), len(self._buffers) * self._buffer_words)

    def _run(self, body: Body) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, statement: forms.Statement) -> None:
        match statement:
            case forms.Let(target, "item", (source, place)):
                self.store(target, self._item(source, self.read(place)))
            case forms.Let(target, "length", (source,)):
                is_table = isinstance(source, Table)
                self.store(target, len(source.numbers) if is_table else self.load(source))
            case forms.Let(target, operation, arguments):
                self.store(target, operate(self, operation, arguments))
            case forms.If(test, then, otherwise):
                other_way, done = self.fork(self.test("ne", self.read(test), 0)), self.name()
                self._run(then)
                self.go(done, then_start=other_way)
                self._run(otherwise)
                self.go(done)
            case forms.For():
                self._for(statement)
            case forms.Loop(body):
                self.go(again := self.name())
                self._turn(body)
                self.go(again, then_start=self.name())
            case forms.Block(label, body):
                self._ends[label] = end = self.name()
                self._run(body)
                self.go(end)
            case forms.Exit(label):
                self.go(self._ends[label], then_start=self.name())
            case forms.Emit(parts):
                self._record(str(len(parts)), *(self.read(atom) for row in parts for atom in row))
            case forms.Progression():
                self._progression(statement)
            case forms.Fail():
                self.leave_if("true")
            case forms.Clear(buffer):
                self.store(buffer, 0)
            case forms.Append(buffer, number):
                length = self.load(buffer)
                self.leave_if(self.test("uge", length, self._buffer_words))
                self._put(buffer, length, number)
                self.store(buffer, self.let(f"add i64 {length}, 1"))
            case forms.Store(buffer, place, number):
                self._put(buffer, self.read(place), number)

    def _for(self, loop: forms.For) -> None:
        # A bound past 64 bits serves a loop that is left before its counter gets so far.
        is_endless = not fits(loop.stop)
        bound = max(LOWEST, min(loop.stop, HIGHEST)) if isinstance(loop.stop, int) else loop.stop
        start, stop, step = map(self.read, (loop.start, bound, loop.step))
        self.store(loop.counter, start)
        rises = self.test("sgt", step, 0)
        self.go(again := self.name())
        counter = self.load(loop.counter)
        is_below, is_above = (self.test(relation, counter, stop) for relation in ("slt", "sgt"))
        done = self.fork(self.let(f"select i1 {rises}, i1 {is_below}, i1 {is_above}"))
        self._turn(loop.body)
        if loop.step in (1, -1):
            self.store(loop.counter, self.let(f"add nsw i64 {counter}, {step}"))
        else:
            self.store(loop.counter, self.checked("add", counter, step, done))
        self.go(again, then_start=done)
        if is_endless:
            self.leave_if("true")

    def _turn(self, body: Body) -> None:
        work = sum(
            _SLOW_OPERATIONS.get(each.operation, 1) if isinstance(each, forms.Let) else 1
            for each in statements(body)
        )
        fuel = self.let(f"sub i64 {self.load('fuel')}, {1 + work // _STATEMENTS_PER_UNIT}")
        self.leave_if(self.test("slt", fuel, 0))
        self.store("fuel", fuel)
        self._run(body)

    def _record(self, *words: str) -> None:
        written = self.load("written")
        end = self.let(f"add nsw i64 {written}, {len(words)}")
        self.leave_if(self.test("sgt", end, "%capacity"), "%no_room")
        record = self.word("%out", written)
        for place, word in enumerate(words):
            self.write(f"store i64 {word}, ptr {self.word(record, place)}")
        self.store("written", end)

    def _progression(self, progression: forms.Progression) -> None:
        count = self.read(progression.options)
        done = self.fork(self.test("sgt", count, 0))
        first, steps = list(map(self.read, progression.first)), [*map(self.read, progression.step)]
        later = self.let(f"sub i64 {count}, 1")
        for start, step in zip(first, steps, strict=True):
            self.checked("add", start, self.checked("mul", later, step))
        self._record(self.let(f"sub i64 0, {count}"), *first, *steps)
        self.go(done)

    def _in_buffer(self, buffer: Buffer, place: str) -> str:
        start = self.word("%scratch", self._buffers.index(buffer) * self._buffer_words)
        return self.word(start, place)

    def _put(self, buffer: Buffer, place: str, number: Atom) -> None:
        self.write(f"store i64 {self.read(number)}, ptr {self._in_buffer(buffer, place)}")

    def _item(self, source: Table | Buffer, place: str) -> str:
        if isinstance(source, Buffer):
            return self.let(f"load i64, ptr {self._in_buffer(source, place)}")
        numbers = source.numbers
        all_fit = fits(min(numbers, default=0)) and fits(max(numbers, default=0))
        if numbers not in self._tables:
            # The lowest number stands for those that do not fit.
            words = numbers if all_fit else (each if fits(each) else LOWEST for each in numbers)
            self._tables[numbers] = array("q", words)
        table = self.let(f"inttoptr i64 {self._tables[numbers].buffer_info()[0]} to ptr")
        item = self.let(f"load i64, ptr {self.word(table, place)}")
        if not all_fit:
            self.leave_if(self.test("eq", item, LOWEST))
        return item
