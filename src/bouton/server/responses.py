"""The shapes of the answers, for the OpenAPI document. The tests hold real answers against them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from bouton.model.evidence import Method
from bouton.model.shape import Layout
from bouton.model.verdict import Convention, Winner
from bouton.server.requests import Edge, Term

Exact = Annotated[int | str, Field(description="Above 2^53 − 1, a string of digits.")]


class Problem(BaseModel):
    """RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    resource: str | None = Field(None, description="The part of the budget that ran out.")
    cycle: list[str] | None = Field(None, description="The states that play can go round.")
    partial: dict[str, Any] | None = Field(None, description="What was established all the same.")


class Move(BaseModel):
    index: int = Field(description="The component that changes, counted from 0.")
    from_: Any = Field(alias="from")
    to: list[Any] = Field(description="The parts that replace it; empty heaps are left out.")
    text: str


class Verdict(BaseModel):
    winner: Winner = Field(description="`first` is the player to move.")
    convention: Convention
    grundy: Exact | None
    move: Move | None
    method: Method
    why: str
    moves: list[Move] | None = Field(None, description="With `all_moves`.")
    working: list[str] | None = Field(None, description="With `explain`.")


class Batch(BaseModel):
    results: list[Verdict | Problem]


class Table(BaseModel):
    from_: Exact | None = Field(None, alias="from")
    to: Exact | None = None
    box: list[int] | None = None
    values: list[Exact] | list[list[int]] | None = None
    losing: list[Exact] | list[list[int]] | None = None


class Period(BaseModel):
    proved: bool
    preperiod: Exact | None
    period: Exact | None
    saltus: Exact | None
    checked_to: Exact
    why: str


class Count(BaseModel):
    positions: Exact
    losing: Exact
    winning: Exact
    modulus: Exact | None
    method: str


class Moves(BaseModel):
    moves: list[Move]
    next_offset: int | None = Field(description="That of the next page, or null after the last.")


class NextPosition(BaseModel):
    """It can be sent to any route that takes a position."""

    game: str | None = None
    position: list[Any] | None = None
    edges: list[Edge] | None = None
    sum: list[Term] | None = None
    misere: bool
    draws: bool
    over: bool = Field(description="No move is left.")


class Reply(BaseModel):
    move: Move | None = Field(description="Null when the game was over already.")
    next: NextPosition


class Component(BaseModel):
    game: str
    state: Any
    text: str
    layout: Layout = Field(description="One heap, a row of heaps, a staircase, or none of them.")
    splits: bool = Field(description="Whether moves may split a heap.")
    picture: list[str]


class Description(BaseModel):
    text: str = Field(description="The position as it is typed.")
    position: NextPosition
    components: list[Component]


class ColumnRow(BaseModel):
    label: str
    value: Exact
    after: Exact = Field(description="The value after the advised move.")


class Columns(BaseModel):
    """A position is lost when each binary column of the values sums to a multiple of `modulus`."""

    verdict: Verdict
    modulus: Exact | None = Field(description="Null where columns do not decide.")
    rows: list[ColumnRow]


class Game(BaseModel):
    name: str
    usage: str
    rules: str
    example: str | None = Field(description="A typed position; null if it takes more than text.")


class Games(BaseModel):
    games: list[Game]


class Health(BaseModel):
    status: Literal["ok"]
