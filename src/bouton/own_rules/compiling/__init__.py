"""From a form to native code."""

from bouton.own_rules.compiling.gcd_tables import with_gcd_tables
from bouton.own_rules.compiling.native import Compiled
from bouton.own_rules.compiling.progressions import with_progressions
from bouton.own_rules.compiling.translation import translate
from bouton.own_rules.form import Form

__all__ = ["Compiled", "compile_form"]


def compile_form(form: Form) -> Compiled:
    program = translate(with_gcd_tables(with_progressions(form)))
    return Compiled(program, len(form.state), is_tuple=form.is_tuple)
