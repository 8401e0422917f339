"""hybridnorm evaluate"""

from pathlib import Path

import click

from hybridnorm import __version__
from hybridnorm.cli.options import with_normalizer
from hybridnorm.evaluation import evaluate
from hybridnorm.normalizer import Normalizer


@click.command("evaluate")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--errors", type=click.IntRange(0), default=0, help="List this many common errors.")
@with_normalizer
def command(normalizer: Normalizer, file: Path, errors: int) -> None:
    """Score on a token file, on message pairs, or on a .txt file that needs no change.

    Damage is in edits per 10,000 correct words; the other scores are percentages.
    """
    report = evaluate(normalizer, file)
    click.echo(
        f"hybridnorm {__version__} | model {normalizer.signature} | "
        f"threshold {normalizer.threshold} | {file.name}, {report.messages} messages"
    )
    for place, (name, score) in enumerate(report.scores.items()):
        interval = "" if place else "  (95%: {:.1f} to {:.1f})".format(*report.interval)
        click.echo(f"{name}: {score:.1f}{interval}")
    for (raw, output, expected), count in report.errors.most_common(errors):
        click.echo(f"{count:5}  {raw!r} gave {output!r}, expected {expected!r}")
