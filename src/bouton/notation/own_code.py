"""`FILE.py:NAME` and `FILE.py:NAME(k=3)`: a function or a ruleset from the user's own file."""

import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from bouton.model.game import Game
from bouton.model.ruleset import Ruleset
from bouton.notation.files import Files, decode
from bouton.notation.parameters import with_parameters
from bouton.own_rules.faults import reporting_faults
from bouton.own_rules.rulesets import own_game
from bouton.own_rules.sources import SOURCES
from bouton.support.errors import InputError
from bouton.support.words import listed, nearest, quoted


def load_game(reference: str, files: Files, name: str = "") -> Game[Any]:
    game = own_game(load(reference, files), name or reference)
    assert game is not None
    return game


def load(reference: str, files: Files) -> Any:
    """Run the file, and return the function or ruleset that it gives this name."""
    parts = re.fullmatch(r"(?is)(.*?\.py):(\w*)(\(.*\))?", reference)
    path, name, parameters = parts.groups() if parts else (reference, "", None)
    module = _run(path, files.read(path))
    own = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, Ruleset) or getattr(value, "__module__", None) == module.__name__
    }
    found = getattr(module, name, None)
    if callable(found) or isinstance(found, Ruleset):
        return with_parameters(found, f"{path}:{name}", parameters)
    guess = nearest(name, own)
    advice = f"did you mean {guess}?" if guess else f"it defines {listed(list(own)[:10]) or 'none'}"
    if not name:
        raise InputError(f"name a function after the file, as in {path}:NAME; {advice}")
    raise InputError(f"{quoted(path)} has no function or ruleset {quoted(name)}; {advice}")


def _run(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"bouton_rules_{Path(path).stem}")
    module.__file__ = path
    try:
        try:
            code = compile(source, path, "exec")
            SOURCES[path] = source
        except (SyntaxError, ValueError):  # Python itself reads neither UTF-16 nor Windows-1252
            code = compile(text := decode(source, path), path, "exec")
            SOURCES[path] = text
    except SyntaxError as error:
        raise InputError(f"{quoted(path)}, line {error.lineno}: SyntaxError: {error.msg}") from None
    # As for a script: dataclasses look the module up, and it may import the files beside it.
    sys.modules[module.__name__] = module
    folder = str(Path(path).resolve().parent)
    if folder not in sys.path:
        sys.path.append(folder)
    with reporting_faults(f"loading {quoted(path)}"):
        exec(code, vars(module))
    return module
