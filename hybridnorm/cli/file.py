"""hybridnorm file"""

from concurrent.futures import BrokenExecutor
from pathlib import Path

import click
from tqdm import tqdm

from hybridnorm.cli.options import with_normalizer
from hybridnorm.cli.paths import protect_inputs
from hybridnorm.files import normalize_file
from hybridnorm.normalizer import Normalizer

_BAR = "{percentage:3.0f}% |{bar}| {elapsed}, {remaining} left"


@click.command("file")
@click.argument("source", metavar="INPUT", type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="New file.")
@click.option("--column", metavar="NAME", help="The messages.  [default: text, message, ...]")
@click.option("--jobs", default=1, type=click.IntRange(min=1), help="Number of processes.")
@click.option("--raw", is_flag=True, help="No apostrophe before a cell that starts like a formula.")
@with_normalizer
def command(
    normalizer: Normalizer, source: Path, output: Path, column: str | None, jobs: int, raw: bool
) -> None:
    """Normalise a .txt, .csv, .tsv, .jsonl or .xlsx file.

    A table gets the new column NAME_normalized. Text is normalised line by line.
    """
    if str(output) == "-":
        raise click.UsageError("the output must be a file; `hybridnorm normalize` writes to a pipe")
    protect_inputs("output")
    with tqdm(total=1.0, bar_format=_BAR, leave=False, disable=None) as bar:

        def show(share: float) -> None:
            bar.update(share - bar.n)

        try:
            counts = normalize_file(
                normalizer, source, output, column, jobs=jobs, raw=raw, progress=show
            )
        except BrokenExecutor as error:
            message = "a worker was killed, perhaps for lack of memory; try fewer --jobs"
            raise click.ClickException(message) from error
    click.echo(f"Changed {counts.changed:,} of {counts.messages:,} messages: {output}", err=True)
