"""hybridnorm explain"""

from collections.abc import Iterator, Sequence

import click

from hybridnorm.cli.normalize import OTHER_ENCODING, input_lines
from hybridnorm.cli.options import with_normalizer
from hybridnorm.errors import UserError
from hybridnorm.normalizer import Normalizer
from hybridnorm.text.edits import Result, Suggestion


@click.command("explain", context_settings={"default_map": {"style": "prose"}})
@click.argument("text", nargs=-1)
@with_normalizer
def command(normalizer: Normalizer, text: tuple[str, ...]) -> None:
    """Put TEXT, or standard input, in plain words, and list the changes and the slang."""
    message = "".join(input_lines(text)).rstrip("\r\n")
    if OTHER_ENCODING.search(message):
        raise UserError("the text is not UTF-8; `hybridnorm file` reads other encodings")
    result = normalizer.explain(message)
    click.echo(result.text)
    for line in reasons(result):
        click.echo(f"  {line}")


def reasons(result: Result) -> Iterator[str]:
    """A line for each word that changed, is in doubt, is slang or is unknown."""
    if result.lang is None:
        yield "left as typed: it is in none of our languages"
    for edit in result.edits:
        old, new = edit.original.strip(), edit.replacement.strip(" ,")
        # A new capital or stop needs no explaining.
        if old and old.lower() != new.lower():
            others = f", or {_guesses(edit.alternatives)}" if edit.alternatives else ""
            yield f"{old} -> {new or 'nothing'} ({edit.confidence:.0%}){others}"
    for doubt in result.doubts:
        yield f"{doubt.original}: left as typed, but may be {_guesses(doubt.alternatives)}"
    for gloss in result.glosses:
        topic = f" [{gloss.topic}]" if gloss.topic else ""
        yield f"{gloss.original}: {gloss.meaning}{topic}"
    for word in result.unknown:
        yield f"{word}: not a word that we know"


def _guesses(guesses: Sequence[Suggestion]) -> str:
    return ", ".join(f"{guess.text} ({guess.confidence:.0%})" for guess in guesses)
