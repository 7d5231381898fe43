"""Writing the body of one function in LLVM's language."""

from itertools import count

from bouton.own_rules.form import Atom, Var

LOWEST, HIGHEST = -(1 << 63), (1 << 63) - 1


def fits(atom: Atom) -> bool:
    return isinstance(atom, Var) or LOWEST <= atom <= HIGHEST


class Writer:
    """Variables live in cells on the stack, which LLVM then moves to registers."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.cells: dict[object, str] = {}
        self._numbers = count()

    def name(self) -> str:
        return f"%t{next(self._numbers)}"

    def write(self, line: str) -> None:
        self.lines.append(line)

    def let(self, instruction: str) -> str:
        self.write(f"{(name := self.name())} = {instruction}")
        return name

    def cell(self, key: object) -> str:
        return self.cells.setdefault(key, f"%cell{len(self.cells)}")

    def load(self, key: object) -> str:
        return self.let(f"load i64, ptr {self.cell(key)}")

    def store(self, key: object, value: str | int) -> None:
        self.write(f"store i64 {value}, ptr {self.cell(key)}")

    def read(self, atom: Atom) -> str:
        """Code that needs a constant past 64 bits has no answer."""
        if isinstance(atom, Var):
            return self.load(atom)
        if not fits(atom):
            self.leave_if("true")
        return str(int(atom) if fits(atom) else 0)

    def word(self, array: str, place: str | int) -> str:
        return self.let(f"getelementptr inbounds i64, ptr {array}, i64 {place}")

    def start(self, label: str) -> None:
        self.write(f"{label[1:]}:")

    def go(self, label: str, *, then_start: str | None = None) -> None:
        self.write(f"br label {label}")
        self.start(then_start or label)

    def fork(self, test: str, *, is_likely: bool = False) -> str:
        """Go on where the test holds. Returns the label of the other way."""
        then, otherwise = self.name(), self.name()
        self.write(f"br i1 {test}, label {then}, label {otherwise}" + ", !prof !1" * is_likely)
        self.start(then)
        return otherwise

    def leave_if(self, test: str, label: str = "%no_answer") -> None:
        """For what is rare."""
        onward = self.name()
        self.write(f"br i1 {test}, label {label}, label {onward}, !prof !0")
        self.start(onward)

    def test(self, relation: str, one: str | int, other: str | int) -> str:
        return self.let(f"icmp {relation} i64 {one}, {other}")

    def select(self, test: str, then: str | int, otherwise: str | int) -> str:
        return self.let(f"select i1 {test}, i64 {then}, i64 {otherwise}")

    def checked(self, name: str, one: str | int, other: str | int, way: str = "%no_answer") -> str:
        """The sum, difference or product. An overflow goes the other `way`."""
        pair = self.let(f"call {{i64, i1}} @llvm.s{name}.with.overflow.i64(i64 {one}, i64 {other})")
        self.leave_if(self.let(f"extractvalue {{i64, i1}} {pair}, 1"), way)
        return self.let(f"extractvalue {{i64, i1}} {pair}, 0")
