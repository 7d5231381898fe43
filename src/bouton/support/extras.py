"""Optional dependencies."""

from importlib.util import find_spec

from bouton.support.errors import InputError


def require_extra(extra: str, module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise InputError(
            f'{purpose} needs {module}; in the Bouton source folder, run: pip install ".[{extra}]"'
        )
