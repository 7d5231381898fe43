import re

import click

from bouton.cli import common
from bouton.notation.files import Files
from bouton.notation.positions import parse_position
from bouton.questions.classify import classify_keys, classify_position, read_keys
from bouton.solver.engine import Engine


@click.command("classify", cls=common.PositionCommand)
@click.argument("words", nargs=-1, metavar="(KEY=VALUE… | GAME POSITION…)")
@common.misere_option
@common.file_options
@common.json_option
@common.budget_options()
def command(
    words: tuple[str, ...], misere: bool, files: Files, as_json: bool, limits: common.Limits
) -> None:
    """Say which theory solves a game, or why Grundy theory fails.

    \b
    The keys, each with its default first:
      players=2  moves=same|different  chance=no|yes  information=perfect|hidden
      repeats=no|yes  last=wins|loses  take=any|restricted  heaps=1

    \b
    Examples:
      bouton classify take=restricted last=loses
      bouton classify moore:2 3 4 5
    """
    if not words or re.match(r"\w+=", words[0]):
        result = classify_keys(read_keys([*" ".join(words).split(), *["last=loses"] * misere]))
    else:
        with limits.metered() as meter:
            position = parse_position(words, meter, files)
            result = classify_position(Engine(), position, misere, meter)
    document = {"class": result.class_, "why": result.why}
    common.show(document if as_json else document.values())
