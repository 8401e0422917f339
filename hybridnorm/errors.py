"""The error for anything that the caller can put right, such as an extra that is not installed."""

import re
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


class UserError(ValueError):
    """A wrong option, path or file. The message says what is allowed."""


class MissingExtra(UserError, ImportError):
    """A library of an optional extra is not installed."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a library that `pip install "hybridnorm[extra]"` brings.

    If the library is installed and fails to import, its own error goes through: installing it
    again would not help.
    """
    library = module.partition(".")[0]
    if find_spec(library) is None:
        raise MissingExtra(_install_hint(library, extra))
    return import_module(module)


def missing_extra(error: ModuleNotFoundError) -> MissingExtra | None:
    """The same error with the install command, if one of our extras brings the library."""
    from importlib.metadata import distributions

    for ours in distributions(name="hybridnorm"):
        for requirement in ours.requires or ():
            found = re.match(r'([\w-]+).*extra == "([\w-]+)"', requirement)
            if found and found[1] == error.name:
                return MissingExtra(_install_hint(*found.groups()))
    return None


def _install_hint(library: str, extra: str) -> str:
    return f'{library} is not installed: pip install "hybridnorm[{extra}]"'
