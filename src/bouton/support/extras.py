"""Optional dependencies."""

from importlib.util import find_spec

from bouton.support.errors import InputError


def missing_extra(extra: str, module: str, purpose: str) -> str | None:
    """What to tell the asker, if the module is not installed."""
    if find_spec(module) is not None:
        return None
    return f'{purpose} needs {module}; in the Bouton source folder, run: pip install ".[{extra}]"'


def require_extra(extra: str, module: str, purpose: str) -> None:
    if advice := missing_extra(extra, module, purpose):
        raise InputError(advice)
