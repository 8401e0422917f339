"""hybridnorm train"""

import re
from pathlib import Path

import click

from hybridnorm.errors import UserError, import_extra

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("train")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--lang", "-l", required=True, help="A language code, such as en or nl.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--corpora",
    type=_FOLDER,
    envvar="HYBRIDNORM_CORPORA",
    show_envvar=True,
    help="Unlabelled text, in LANG/clean, LANG/noisy and LANG/words.",
)
@click.option("--rules", type=_FOLDER, help="Rule tables to build in, such as rules/en.")
@click.option("--dictionary", default="", help="A Hunspell dictionary: nl_NL, or a .dic file.")
def command(
    files: tuple[Path, ...],
    lang: str,
    out: Path,
    corpora: Path | None,
    rules: Path | None,
    dictionary: str,
) -> None:
    """Train a model from token files or message pairs, and print its held-out score."""
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,8})?", lang):
        raise UserError(f"--lang must be a lower-case language code such as nl, not {lang!r}")
    for library in ("faker", "joblib", "scipy", "sklearn", "threadpoolctl", "wordfreq"):
        import_extra(library, "train")
    from hybridnorm.training.pipeline import Run, train

    cache = out.with_name(f"{out.resolve().name}.cache") if corpora else None
    corpora, rules = _of_language(corpora, lang), _of_language(rules, lang)
    train(Run(files, lang, corpora, rules, dictionary), out, cache, click.echo)


def _of_language(folder: Path | None, lang: str) -> Path | None:
    """People give the folder of all languages as often as the language's own."""
    return folder / lang if folder and (folder / lang).is_dir() else folder
