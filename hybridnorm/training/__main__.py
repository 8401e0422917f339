"""Rebuild what data/ ships, from the corpora, rules/ and recipes/.

The parts are each language's word model and prose tagger, and the table behind lang="auto". None
depends on another, and on one machine each has the same bytes every time. The slow steps of a word
model are kept in data/<lang>.cache, so after a change to a recipe's [ranker] tables only the ranker
is fitted again.
"""

from pathlib import Path

import click

from hybridnorm.errors import import_extra
from hybridnorm.languages import LANGUAGES
from hybridnorm.paths import DATA, RULES
from hybridnorm.prose.tagger import TAGGER
from hybridnorm.training import detection
from hybridnorm.training.pipeline import Run, train
from hybridnorm.training.prose import train_tagger
from hybridnorm.training.recipe import read_recipe

PARTS = ("words", "taggers", "detection")


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("languages", nargs=-1, type=click.Choice(list(LANGUAGES)))
@click.option("--only", type=click.Choice(PARTS), help="Rebuild this part alone.")
def main(corpora: Path, languages: tuple[str, ...], only: str | None) -> None:
    parts = [only] if only else PARTS
    if "taggers" in parts:
        import_extra("torch", "train-prose")  # fail now, and not after the word models
    for lang in languages or LANGUAGES:
        if "words" in parts:
            _train_words(lang, corpora / lang)
        if "taggers" in parts and LANGUAGES[lang].punctuated:
            train_tagger(lang, corpora / lang, DATA / lang / TAGGER)
            click.echo(f"Wrote {DATA / lang / TAGGER}")
    if "detection" in parts:
        detection.build(corpora)
        click.echo(f"Wrote {detection.TABLE}")


def _train_words(lang: str, corpora: Path) -> None:
    patterns = read_recipe(lang, has_rules=True)["labelled"]
    labelled = [path for each in patterns for path in sorted(corpora.glob(f"labelled/{each}"))]
    run = Run(labelled, lang, corpora, RULES / lang, estimates=False)
    train(run, DATA / lang, DATA / f"{lang}.cache", click.echo)


if __name__ == "__main__":
    main()
