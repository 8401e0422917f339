"""The error for anything that the caller can put right, such as an extra that is not installed."""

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
        raise MissingExtra(f'{library} is not installed: pip install "hybridnorm[{extra}]"')
    return import_module(module)
