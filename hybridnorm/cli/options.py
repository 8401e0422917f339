"""The options that every command that normalises text shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from hybridnorm.cascade import THRESHOLD
from hybridnorm.languages import LANGUAGES
from hybridnorm.normalizer import STYLES, Normalizer


def with_normalizer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of `Normalizer`, and pass its keyword arguments as the first argument."""

    @click.option("--lang", help=f"{', '.join(LANGUAGES)}.  [default: en, or that of --model]")
    @click.option("--style", type=click.Choice(STYLES), default=STYLES[0], show_default=True)
    @click.option("--phrases", metavar="PATH", help="Your own entries: .tsv, .csv or a phrasebook.")
    @click.option("--keep", multiple=True, help="A word or phrase never to change. Repeatable.")
    @click.option("--threshold", default=THRESHOLD, help="Least confidence for a change.")
    @click.option("--model", metavar="DIR", help="A folder written by `hybridnorm train`.")
    @wraps(command)
    def run(**options: Any) -> None:
        names = ("lang", "style", "phrases", "keep", "threshold", "model")
        command({name: options.pop(name) for name in names}, **options)

    return run


def with_normalizer(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of `Normalizer`, and pass the result as the first argument."""

    @with_normalizer_options
    @wraps(command)
    def run(arguments: dict[str, Any], /, **options: Any) -> None:
        command(Normalizer(**arguments), **options)

    return run
