"""The options that commands share."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hybridnorm.arguments import read_list
from hybridnorm.engine import THRESHOLD
from hybridnorm.errors import UserError
from hybridnorm.io.output import check_outputs
from hybridnorm.languages import LANGUAGES
from hybridnorm.normalizer import AUTO, STYLES, Normalizer

PATH = click.Path(path_type=Path)
_LANGUAGES = ", ".join([*LANGUAGES, AUTO])


def with_normalizer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of `Normalizer`, and pass its keyword arguments as the first argument."""

    @click.option("-l", "--lang", help=f"{_LANGUAGES}.  [default: en, or that of --model]")
    @click.option("--style", type=click.Choice(STYLES), default=STYLES[0], show_default=True)
    @click.option("--phrases", type=PATH, help="Your own entries: a table or a phrasebook.")
    @click.option("--vocabulary", type=PATH, help="Your own terms, one a line.")
    @click.option("--keep", multiple=True, help="A word or phrase never to change. Repeatable.")
    @click.option("--keep-file", type=PATH, help="More words and phrases to keep, one a line.")
    @click.option("--keep-pattern", multiple=True, metavar="REGEX", help="Keep what it matches.")
    @click.option("--threshold", default=THRESHOLD, help="Least confidence for a change.")
    @click.option("--model", type=PATH, help="A folder written by `hybridnorm train`.")
    @wraps(command)
    def run(
        keep: tuple[str, ...], keep_file: Path, keep_pattern: tuple[str, ...], **options: Any
    ) -> None:
        names = ("lang", "style", "phrases", "vocabulary", "threshold", "model")
        arguments = {name: options.pop(name) for name in names}
        listed = read_list(keep_file, arguments["lang"]) if keep_file else []
        arguments["keep"] = [*keep, *listed, *map(_compiled, keep_pattern)]
        command(arguments, **options)

    return run


def with_normalizer(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of `Normalizer`, and pass the result as the first argument."""

    @with_normalizer_options
    @wraps(command)
    def run(arguments: dict[str, Any], /, **options: Any) -> None:
        command(Normalizer(**arguments), **options)

    return run


def protect_inputs(*outputs: str) -> None:
    """Check the running command's paths with these names against all its other paths."""
    written: list[Path] = []
    read: list[Path] = []
    for name, given in click.get_current_context().params.items():
        values = given if isinstance(given, tuple) else [given]
        paths = written if name in outputs else read
        paths.extend(value for value in values if isinstance(value, Path))
    check_outputs(written, read)


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise UserError(f"--keep-pattern {pattern!r} is no regular expression: {error}") from None
