import click

from bouton.cli import common
from bouton.notation.files import Files
from bouton.notation.own_code import load
from bouton.notation.positions import parse_game_or_position
from bouton.questions.verify.checks import cases_of, verify_cases
from bouton.report.documents import verification_document
from bouton.report.text import verification_lines
from bouton.solver.engine import Engine
from bouton.support.errors import InputError


@click.command("verify", cls=common.PositionCommand)
@click.argument("words", nargs=-1, metavar="GAME [POSITION…]")
@click.option("--piles", type=common.number, metavar="N", help="The number of heaps [3].")
@click.option("--max", "largest", type=common.number, metavar="M", help="Their largest size [5].")
@common.misere_option
@click.option(
    "--claim", metavar="FILE.py:NAME", help="Your formula: heaps to whether the mover wins."
)
@common.file_options
@common.json_option
@common.budget_options()
def command(
    words: tuple[str, ...],
    piles: int | None,
    largest: int | None,
    misere: bool,
    claim: str | None,
    files: Files,
    as_json: bool,
    limits: common.Limits,
) -> None:
    """Check the solver, or your own formula, against a brute force.

    \b
    Examples:
      bouton verify take:3 --claim my_formula.py:wins
      bouton verify kayles 1 5 --misere
    """
    with limits.metered() as meter:
        cases = cases_of(parse_game_or_position(words, meter, files), piles, largest, meter)
        formula = None if claim is None else load(claim, files)
        if formula is not None and not callable(formula):
            raise InputError("a claim is a function from the heaps to whether the mover wins")
        result = verify_cases(Engine(), cases, meter, misere=misere, claim=formula)
    common.show(verification_document(result) if as_json else verification_lines(result))
    if not (as_json or result.mismatches) and piles is None and largest is None and len(cases) > 1:
        print("These are only the smallest positions; --piles and --max go further.")
    if result.mismatches:
        raise click.exceptions.Exit(common.MISMATCH)
