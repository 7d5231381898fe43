"""Statements and judgements, as text and as JSON."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from bouton.practice.answers import answer
from bouton.practice.exercises import EXERCISES, Exercise
from bouton.practice.judge import Judgement
from bouton.report.documents import Document, plain
from bouton.support.words import plural, shorten

_WIDTH = 88
_MOST_LINES = 12


def list_lines() -> Iterator[str]:
    for exercise in EXERCISES.values():
        yield f"{exercise.task:>2}  {exercise.title:<24}{exercise.limits}"


def list_document() -> Document:
    fields = ("task", "title", "statement", "input", "output", "limits")
    rows = [{name: getattr(exercise, name) for name in fields} for exercise in EXERCISES.values()]
    return {"exercises": rows}


def statement_lines(exercise: Exercise, *, hint: bool) -> Iterator[str]:
    yield from (f"{exercise.task}. {exercise.title}", "", fill(exercise.statement, _WIDTH), "")
    yield _labelled("Input", exercise.input)
    yield _labelled("Output", exercise.output)
    yield _labelled("Limits", exercise.limits)
    for label, text in (
        ("Example input", exercise.example),
        ("Example output", answer(exercise.task, exercise.example)),
    ):
        yield from ("", f"{label}:", *(f"  {line}" for line in text.splitlines()))
    yield from ("", fill(exercise.working, _WIDTH))
    if hint:
        yield from ("", _labelled("Hint", exercise.hint))


def judgement_lines(judgement: Judgement) -> Iterator[str]:
    heading = f"{judgement.task:>2}  {EXERCISES[judgement.task].title:<24}"
    failure = judgement.failure
    if failure is None:
        yield f"{heading}passed {plural(judgement.passed, 'input')}"
        return
    yield f"{heading}FAILED: {failure.fault}"
    yield from _block(f"Smallest failing input ({failure.case.about})", failure.case.text)
    yield from _block("Reference answer", failure.expected)
    yield from _block("Your answer", failure.run.output)
    if errors := failure.run.errors.strip().splitlines():
        yield from _block("The end of your standard error", "\n".join(errors[-_MOST_LINES:]))


def judgements_document(judgements: Sequence[Judgement], seed: int) -> Document:
    return {
        "passed": not any(judgement.failure for judgement in judgements),
        "seed": plain(seed),
        "exercises": [_judgement_document(judgement) for judgement in judgements],
    }


def _judgement_document(judgement: Judgement) -> Document:
    failure = judgement.failure
    return {
        "task": judgement.task,
        "inputs_passed": judgement.passed,
        "failure": failure
        and {
            "fault": failure.fault,
            "about": failure.case.about,
            "input": failure.case.text,
            "expected": failure.expected,
            "output": failure.run.output,
            "errors": failure.run.errors,
        },
    }


def _labelled(label: str, text: str) -> str:
    return fill(text, _WIDTH, initial_indent=f"{label}:".ljust(8), subsequent_indent=" " * 8)


def _block(label: str, text: str) -> Iterator[str]:
    yield f"    {label}:"
    lines = text.splitlines() or ["(nothing)"]
    for line in lines[:_MOST_LINES]:
        # A program's control characters must not reach the terminal.
        shown = (char if char.isprintable() else repr(char)[1:-1] for char in shorten(line, 160))
        yield f"      {''.join(shown)}"
    if len(lines) > _MOST_LINES:
        yield f"      … and {plural(len(lines) - _MOST_LINES, 'more line')}"
