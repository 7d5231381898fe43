"""Python's operations in 64 bits. Each gives the exact result, or leaves with no answer."""

from collections.abc import Callable
from functools import partial

from bouton.own_rules.compiling.writer import HIGHEST, Writer, fits
from bouton.own_rules.form import OPERATIONS, Atom

DECLARATIONS = """
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.abs.i64(i64, i1)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.cttz.i64(i64, i1)
declare i64 @llvm.ctpop.i64(i64)
declare double @llvm.sqrt.f64(double)
"""
_RELATIONS = {"lt": "slt", "le": "sle", "eq": "eq", "ne": "ne"}
# Below this, the quotient of two doubles never rounds up to the next whole number.
_EXACT_QUOTIENTS = 1 << 52


def operate(code: Writer, name: str, arguments: tuple[Atom, ...]) -> str:
    if not all(map(fits, arguments)) and (result := _with_large_constant(code, name, arguments)):
        return result
    if name in ("floordiv", "mod") and isinstance(divisor := arguments[1], int) and divisor > 0:
        return _divide_by_constant(name, code, code.read(arguments[0]), code.read(divisor))
    return _OPERATIONS[name](code, *map(code.read, arguments))


def _with_large_constant(code: Writer, name: str, arguments: tuple[Atom, ...]) -> str | None:
    """The common uses of such a constant that have a small result: as a bound, or as a mask."""
    if name == "select" and fits(arguments[0]):
        is_true = code.test("ne", code.read(arguments[0]), 0)
        tests = (is_true, code.let(f"xor i1 {is_true}, true"))
        for test, way in zip(tests, arguments[1:], strict=True):
            code.leave_if("false" if fits(way) else test)
        return code.select(is_true, *(code.read(way) if fits(way) else 0 for way in arguments[1:]))
    if len(arguments) != 2 or not any(map(fits, arguments)):
        return None
    small, large = arguments if fits(arguments[0]) else arguments[::-1]
    assert isinstance(large, int)
    if name in _RELATIONS:
        return str(int(OPERATIONS[name](*(0 if fits(each) else each for each in arguments))))
    number = code.read(small)
    if name == ("min" if large > 0 else "max"):
        return number
    if name == "and" or (name in ("floordiv", "mod") and fits(arguments[0]) and large > 0):
        _refuse_negative(code, number)
        mask = {"and": large & HIGHEST, "mod": HIGHEST, "floordiv": 0}[name]
        return code.let(f"and i64 {number}, {mask}")
    return None


def _refuse_negative(code: Writer, number: str) -> None:
    code.leave_if(code.test("slt", number, 0))


def _plain(instruction: str, code: Writer, one: str, other: str) -> str:
    return code.let(f"{instruction} i64 {one}, {other}")


def _checked(name: str, code: Writer, one: str, other: str) -> str:
    return code.checked(name, one, other)


def _compare(relation: str, code: Writer, one: str, other: str) -> str:
    return code.let(f"zext i1 {code.test(relation, one, other)} to i64")


def _extreme(name: str, code: Writer, one: str, other: str | int) -> str:
    return code.let(f"call i64 @llvm.s{name}.i64(i64 {one}, i64 {other})")


def _magnitude(code: Writer, number: str) -> str:
    """Without a sign, so that the lowest number has one too."""
    return code.let(f"call i64 @llvm.abs.i64(i64 {number}, i1 false)")


def _abs(code: Writer, number: str) -> str:
    _refuse_negative(code, result := _magnitude(code, number))
    return result


def _divide_by_constant(name: str, code: Writer, number: str, divisor: str) -> str:
    """For a negative n, n // d is ~(~n // d). LLVM turns the division into a product."""
    if int(divisor).bit_count() == 1:
        quotient = code.let(f"ashr i64 {number}, {int(divisor).bit_length() - 1}")
    else:
        sign = code.let(f"ashr i64 {number}, 63")
        unsigned = code.let(f"udiv i64 {_plain('xor', code, number, sign)}, {divisor}")
        quotient = _plain("xor", code, unsigned, sign)
    return _from_quotient(name, code, number, divisor, quotient)


def _divide(name: str, code: Writer, number: str, divisor: str) -> str:
    """Processors divide doubles several times as fast as whole numbers."""
    quotient, done = object(), code.name()
    is_small = code.test("ult", number, _EXACT_QUOTIENTS)
    is_plain = code.test("ult", code.let(f"sub i64 {divisor}, 1"), _EXACT_QUOTIENTS)
    general = code.fork(code.let(f"and i1 {is_small}, {is_plain}"), is_likely=True)
    above, below = (code.let(f"sitofp i64 {each} to double") for each in (number, divisor))
    ratio = code.let(f"fdiv double {above}, {below}")
    code.store(quotient, code.let(f"fptosi double {ratio} to i64"))
    code.go(done, then_start=general)

    code.leave_if(code.test("eq", divisor, 0))
    code.checked("sub", 0, code.select(code.test("eq", divisor, -1), number, 0))
    towards_zero, rest = (_plain(each, code, number, divisor) for each in ("sdiv", "srem"))
    signs_differ = code.let(f"ashr i64 {_plain('xor', code, rest, divisor)}, 63")
    correction = code.select(code.test("eq", rest, 0), 0, signs_differ)
    code.store(quotient, _plain("add", code, towards_zero, correction))
    code.go(done)
    return _from_quotient(name, code, number, divisor, code.load(quotient))


def _from_quotient(name: str, code: Writer, number: str, divisor: str, quotient: str) -> str:
    if name == "floordiv":
        return quotient
    return _plain("sub", code, number, _plain("mul", code, quotient, divisor))


def _shift_right(code: Writer, number: str, places: str) -> str:
    _refuse_negative(code, places)
    return _plain("ashr", code, number, _extreme("min", code, places, 63))


def _shift_left(code: Writer, number: str, places: str) -> str:
    _refuse_negative(code, places)
    is_far = code.test("sgt", places, 63)
    code.leave_if(code.test("ne", code.select(is_far, number, 0), 0))
    places = code.let(f"and i64 {places}, 63")
    result = _plain("shl", code, number, places)
    code.leave_if(code.test("ne", _plain("ashr", code, result, places), number))
    return result


def _power(code: Writer, base: str, exponent: str) -> str:
    if exponent == "2":
        return code.checked("mul", base, base)
    _refuse_negative(code, exponent)
    result, square, bits, again = object(), object(), object(), code.name()
    for key, value in ((result, "1"), (square, base), (bits, exponent)):
        code.store(key, value)
    code.go(again)
    factor, left = code.load(square), code.load(bits)
    wanted = code.select(code.let(f"trunc i64 {left} to i1"), factor, 1)
    code.store(result, code.checked("mul", code.load(result), wanted))
    done = code.fork(code.test("ugt", left, 1))
    code.store(square, code.checked("mul", factor, factor))
    code.store(bits, code.let(f"lshr i64 {left}, 1"))
    code.go(again, then_start=done)
    return code.load(result)


def _trailing_zeros(code: Writer, number: str) -> str:
    return code.let(f"call i64 @llvm.cttz.i64(i64 {number}, i1 true)")


def _gcd(code: Writer, one: str, other: str) -> str:
    """Stein's algorithm, with no branch but the loop's."""
    one, other = _abs(code, one), _abs(code, other)
    result, left, right, again, done = object(), object(), object(), code.name(), code.name()
    code.store(result, either := _plain("or", code, one, other))
    code.leave_if(code.test("eq", _extreme("min", code, one, other), 0), done)
    for key, number in ((left, one), (right, other)):
        code.store(key, _plain("lshr", code, number, _trailing_zeros(code, number)))
    code.go(again)
    one, other = code.load(left), code.load(right)
    gap = _plain("sub", code, one, other)
    are_equal = code.fork(code.test("ne", gap, 0))
    code.store(left, _extreme("min", code, one, other))
    code.store(right, _plain("lshr", code, _magnitude(code, gap), _trailing_zeros(code, gap)))
    code.go(again, then_start=are_equal)
    code.store(result, _plain("shl", code, one, _trailing_zeros(code, either)))
    code.go(done)
    return code.load(result)


def _isqrt(code: Writer, number: str) -> str:
    """The root of the nearest double is off by one at most. Its square fits without a sign."""
    _refuse_negative(code, number)
    near = code.let(f"sitofp i64 {number} to double")
    near = code.let(f"call double @llvm.sqrt.f64(double {near})")
    above = code.let(f"add i64 {code.let(f'fptosi double {near} to i64')}, 1")
    for _ in range(2):
        excess = _compare("ugt", code, _plain("mul", code, above, above), number)
        above = _plain("sub", code, above, excess)
    return above


def _bit_length(code: Writer, number: str) -> str:
    zeros = code.let(f"call i64 @llvm.ctlz.i64(i64 {_magnitude(code, number)}, i1 false)")
    return code.let(f"sub i64 64, {zeros}")


def _bit_count(code: Writer, number: str) -> str:
    return code.let(f"call i64 @llvm.ctpop.i64(i64 {_magnitude(code, number)})")


_OPERATIONS: dict[str, Callable[..., str]] = {
    **{name: partial(_checked, name) for name in ("add", "sub", "mul")},
    **{name: partial(_plain, name) for name in ("and", "or", "xor")},
    **{name: partial(_compare, relation) for name, relation in _RELATIONS.items()},
    **{name: partial(_extreme, name) for name in ("min", "max")},
    **{name: partial(_divide, name) for name in ("floordiv", "mod")},
    "lshift": _shift_left,
    "rshift": _shift_right,
    "pow": _power,
    "abs": _abs,
    "gcd": _gcd,
    "isqrt": _isqrt,
    "bit_length": _bit_length,
    "bit_count": _bit_count,
    "copy": lambda _, number: number,
    "select": lambda code, test, *ways: code.select(code.test("ne", test, 0), *ways),
}
