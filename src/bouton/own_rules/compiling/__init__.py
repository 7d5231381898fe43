"""From a form to native code."""

from bouton.own_rules.compiling.native import Compiled
from bouton.own_rules.compiling.translation import translate
from bouton.own_rules.form import Form

__all__ = ["Compiled", "compile_form"]


def compile_form(form: Form) -> Compiled:
    return Compiled(translate(form), len(form.state), is_tuple=form.is_tuple)
