"""Native code for a form, made by LLVM, and the way to call it."""

import ctypes
from array import array
from collections.abc import Iterator
from functools import cache
from typing import Any

from llvmlite import binding as llvm  # type: ignore[import-untyped]

from bouton.model.ruleset import Parts
from bouton.own_rules.compiling.translation import NO_ROOM, Program
from bouton.own_rules.compiling.writer import fits

# Optimising more would take seconds, and nothing can interrupt it.
_MOST_OPTIMISED_LINES = 15_000
_Options = ctypes.CFUNCTYPE(
    ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64, ctypes.c_void_p
)


class Compiled:
    """While this object lives, `address` is that of the re-entrant function

        int64_t options(const int64_t* state, int64_t* out, int64_t capacity, int64_t* scratch);

    It returns the words that it wrote to `out`, -2 if `capacity` is too small, and -1 if it has
    no answer. It writes records that start with a header h. For h >= 0, one option of h parts
    follows, each `width` words. For h < 0, the first of -h one-part options follows, and the step
    between them. `scratch` has `scratch_words` words, whose values do not matter.
    """

    def __init__(self, program: Program, width: int, *, is_tuple: bool) -> None:
        self.width, self.scratch_words = width, program.scratch_words
        self._is_tuple, self._tables = is_tuple, program.tables
        self._engine = _engine(program.text)
        self.address: int = self._engine.get_function_address("options")

    def options(self, state: Any) -> list[Parts[Any]] | None:
        """None if there is no answer, so that the user's function must be asked."""
        words = self.records(state)
        return None if words is None else list(self._decoded(words))

    def records(self, state: Any) -> list[int] | None:
        """The words that the native code writes for the state."""
        numbers = state if self._is_tuple else (state,)
        if len(numbers) != self.width or not all(map(fits, numbers)):
            return None
        given, scratch, capacity = array("q", numbers), _zeros(self.scratch_words), 256
        while True:
            out = _zeros(capacity)
            written = _Options(self.address)(_at(given), _at(out), capacity, _at(scratch))
            if written != NO_ROOM:
                return None if written < 0 else out[:written].tolist()
            capacity *= 4

    def _decoded(self, words: list[int]) -> Iterator[Parts[Any]]:
        rest = iter(words)
        for header in rest:
            count = header if header >= 0 else 2
            rows = [[next(rest) for _ in range(self.width)] for _ in range(count)]
            if header >= 0:
                yield tuple(map(self._state, rows))
            for times in range(-header):
                yield (self._state([a + times * b for a, b in zip(*rows, strict=True)]),)

    def _state(self, row: list[int]) -> Any:
        return tuple(row) if self._is_tuple else row[0]


def _zeros(count: int) -> "array[int]":
    return array("q", [0]) * count


def _at(words: "array[int]") -> int:
    return words.buffer_info()[0]


@cache
def _host() -> tuple[Any, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        name, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell them on every system
        name = features = ""
    return llvm.Target.from_triple(llvm.get_process_triple()), name, features


def _engine(text: str) -> Any:
    target, name, features = _host()
    level = 2 if text.count("\n") <= _MOST_OPTIMISED_LINES else 0
    machine = target.create_target_machine(cpu=name, features=features, opt=level, jit=True)
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=1)
    with llvm.create_pass_builder(machine, tuning) as builder:
        if level:
            builder.getModulePassManager().run(module, builder)
        else:
            with llvm.create_new_module_pass_manager() as passes:
                passes.add_sroa_pass()
                passes.run(module, builder)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine
