"""hybridnorm vocabulary"""

from collections.abc import Iterator
from pathlib import Path

import click

from hybridnorm.cli.options import PATH, protect_inputs, with_normalizer
from hybridnorm.cli.running import column_option, jobs_option, running
from hybridnorm.errors import UserError
from hybridnorm.files import SUFFIXES, UnclearColumn, read_messages
from hybridnorm.io.output import whole_file
from hybridnorm.io.rows import read_rows
from hybridnorm.normalizer import Normalizer
from hybridnorm.vocabulary import Terms, find_terms
from hybridnorm.vocabulary.pages import PAGE_SUFFIXES, read_paragraphs

_TABLES = (".csv", ".tsv", ".txt")
_PREFACE = """\
# Terms for --vocabulary, one a line. Delete what is wrong, and add what is missing.
# A term never changes, and its typos are mended to it, with the capitals that it has here.
"""


@click.command("vocabulary")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", metavar="TERMS", required=True, type=PATH, help="A text file.")
@column_option
@jobs_option
@with_normalizer
def command(
    normalizer: Normalizer,
    sources: tuple[Path, ...],
    output: Path,
    columns: tuple[str, ...],
    jobs: int,
) -> None:
    """Draw the terms of your own messages, catalogue or help pages into a file to edit."""
    protect_inputs("output")
    with whole_file(output) as stream, running() as progress:
        texts = []
        for source in sources:
            found = list(_read(source, columns, normalizer.lang))
            if not found:
                raise UserError(f"{source.name} has no text")
            texts += found
        terms = find_terms(normalizer, texts, jobs, progress)
        stream.write(_listing(terms).encode())
    count = sum(map(len, terms))
    click.echo(f"Found {count:,} terms in {len(texts):,} texts: {output}", err=True)


def _read(source: Path, columns: tuple[str, ...], lang: str) -> Iterator[str]:
    suffix, readable = source.suffix.lower(), (*SUFFIXES, *PAGE_SUFFIXES)
    if suffix in PAGE_SUFFIXES:
        yield from read_paragraphs(source, lang)
        return
    if source.is_file() and suffix not in readable:
        raise UserError(f"cannot read {source.name}: save it as one of {', '.join(readable)}")
    try:
        yield from read_messages(source, columns, lang)
    except UnclearColumn as error:
        if columns or not error.candidates:
            raise
        # Nothing is rewritten, so there is no need to choose.
        click.echo(f"Reading every column of text in {source.name}; --column picks one.", err=True)
        if suffix in _TABLES:  # whose first row may be no header
            for _, cells in read_rows(source, lang, is_header=lambda cells: False):
                yield from filter(str.strip, cells)
        else:
            yield from read_messages(source, error.candidates, lang)


def _listing(terms: Terms) -> str:
    sections = {
        "Words that would be changed if they were not listed. Check these first.": terms.rescued,
        "Names and unusual words": terms.unusual,
        "Ordinary words that your text uses often": terms.ordinary,
    }
    listing = _PREFACE
    for title, words in sections.items():
        if words:
            listing += f"\n# {title}\n" + "".join(f"{word}\n" for word in words)
    return listing
