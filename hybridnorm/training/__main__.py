"""Rebuild the shipped models in data/, from the corpora, rules/ and recipes/.

On one machine it writes the same bytes each time. Slow steps are kept in data/<lang>.cache, so
after a change to a recipe's [ranker] tables only the ranker is fitted again.
"""

from pathlib import Path

import click

from hybridnorm.languages import LANGUAGES
from hybridnorm.paths import DATA, RULES
from hybridnorm.training.pipeline import Run, train
from hybridnorm.training.recipe import read_recipe


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("languages", nargs=-1, type=click.Choice(list(LANGUAGES)))
def main(corpora: Path, languages: tuple[str, ...]) -> None:
    for lang in languages or LANGUAGES:
        patterns = read_recipe(lang, has_rules=True)["labelled"]
        labelled = [
            path for each in patterns for path in sorted(corpora.glob(f"{lang}/labelled/{each}"))
        ]
        run = Run(labelled, lang, corpora / lang, RULES / lang, estimates=False)
        train(run, DATA / lang, DATA / f"{lang}.cache", click.echo)


if __name__ == "__main__":
    main()
