"""What the commands that go through a file of messages share."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

import click
from tqdm import tqdm

from hybridnorm.errors import UserError
from hybridnorm.files import Counts, UnclearColumn

_BAR = "{percentage:3.0f}% |{bar}| {elapsed}, {remaining} left"

column_option = click.option(
    "--column",
    "columns",
    metavar="NAME",
    multiple=True,
    help="The messages. Repeatable.  [default: text, message, ...]",
)
jobs_option = click.option(
    "--jobs", default=1, type=click.IntRange(min=1), help="Number of processes."
)


@contextmanager
def running() -> Iterator[Callable[[float], object]]:
    """Gives the `progress` callback, which draws a bar on a terminal."""
    with tqdm(total=1.0, bar_format=_BAR, leave=False, disable=None) as bar:
        try:
            yield lambda share: bar.update(share - bar.n)
        except BrokenExecutor as error:
            message = "a worker was killed, perhaps for lack of memory; try fewer --jobs"
            raise UserError(message) from error
        except UnclearColumn as error:
            raise UserError(f"{error}\nChoose with --column NAME.") from error


def print_columns(counts: Counts) -> None:
    """What the closing line has no room for."""
    if len(counts.columns) > 1:
        for column in counts.columns:
            click.echo(f"In {column}: {column.changed:,} of {column.messages:,} changed", err=True)
    for sheet in counts.skipped:
        click.echo(f"Skipped sheet {sheet!r}, where no column of messages was found", err=True)
