"""hybridnorm file"""

from pathlib import Path
from typing import Any

import click

from hybridnorm.cli.options import PATH, protect_inputs, with_normalizer
from hybridnorm.cli.running import column_option, jobs_option, print_columns, running
from hybridnorm.files import normalize_file
from hybridnorm.normalizer import Normalizer


@click.command("file")
@click.argument("source", metavar="INPUT", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="New file.")
@column_option
@click.option("--edits", type=PATH, help="Also list every edit in this .csv or .tsv file.")
@jobs_option
@click.option("--raw", is_flag=True, help="No apostrophe before a cell that starts like a formula.")
@with_normalizer
def command(normalizer: Normalizer, output: Path, columns: tuple[str, ...], **options: Any) -> None:
    """Normalise a table, a chat export, subtitles or a text file.

    A table (.csv, .tsv, .xlsx, .json, .jsonl, .parquet) gains the column NAME_normalized. In a
    WhatsApp, Telegram or SMS Backup export, in .srt and .vtt subtitles and in plain text, the
    messages are rewritten where they stand.
    """
    if str(output) == "-":
        raise click.UsageError("the output must be a file; `hybridnorm normalize` writes to a pipe")
    protect_inputs("output", "edits")
    with running() as progress:
        counts = normalize_file(
            normalizer, target=output, column=columns, progress=progress, **options
        )
    print_columns(counts)
    if counts.foreign:
        click.echo(f"Left {counts.foreign:,} in a language that is not supported", err=True)
    line = f"Changed {counts.changed:,} of {counts.messages:,} messages in {counts.place}: {output}"
    if counts.escaped:
        line += f" (an apostrophe keeps {counts.escaped:,} from running as a formula; "
        line += "--raw leaves it out)"
    click.echo(line, err=True)
