"""hybridnorm phrases"""

import getpass
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from hybridnorm.cli.explain import reasons
from hybridnorm.cli.options import PATH, protect_inputs
from hybridnorm.contributions.show import describe, find_rows
from hybridnorm.errors import UserError
from hybridnorm.io.delimited import new_table
from hybridnorm.languages import LANGUAGES, code_of
from hybridnorm.normalizer import Normalizer
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.book import DEFAULT_PATH, STATUSES, Phrasebook, language_code
from hybridnorm.phrasebook.entries import Entry, plain, sift
from hybridnorm.phrasebook.load import scan_phrases
from hybridnorm.phrasebook.tables import format_table


def _login() -> str:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return ""


def _code(context: click.Context, _: object, tag: str | None) -> str | None:
    """en-US is English, unless the book has entries under that very code, for a trained model."""
    stored = Phrasebook(context.params["db"]).languages() if "db" in context.params else []
    return tag and language_code(code_of(tag, [*LANGUAGES, *stored]))


_OUTCOMES = {"undo": "pending again", "approve": "approved", "reject": "rejected"}
_db = click.option(
    "--db", type=PATH, default=DEFAULT_PATH, show_default=True, is_eager=True, help="Phrasebook."
)
_language = partial(click.option, "-l", "--lang", callback=_code)
_lang = _language(default="en", show_default=True, help="A language code.")
_by = click.option("--by", default=_login, metavar="NAME", help="Who.  [default: your login]")


@click.group("phrases")
def command() -> None:
    """Keep your own phrasebook, review suggestions, and check phrase tables."""


@command.command()
@click.argument("sms")
@click.argument("standard", required=False)
@click.option("--keep", is_flag=True, help="Never change SMS; takes the place of STANDARD.")
@_lang
@_by
@_db
def add(sms: str, standard: str | None, keep: bool, lang: str, by: str, db: Path) -> None:
    """Always replace SMS, of 1 to 8 tokens, by STANDARD. Put quotes around several words."""
    if keep == bool(standard):
        raise click.UsageError("give either STANDARD or --keep")
    replaced = Phrasebook(db).add(lang, sms, standard or "", by, "keep" if keep else "safe")
    before = "".join(f", in place of {_arrow(*old[:2])}" for old in replaced)
    click.echo(f"Added {_arrow(sms, standard or '')}{before}")


@command.command()
@click.argument("sms")
@_lang
@_db
def remove(sms: str, lang: str, db: Path) -> None:
    """Remove the entry for SMS."""
    if not Phrasebook.existing(db).remove((lang, sms)):
        raise UserError(f"there is no entry for {sms!r} in {lang}")
    click.echo(f"Removed {sms}")


@command.command("list")
@_language(help="A language code.  [default: all]")
@_db
def list_(lang: str | None, db: Path) -> None:
    """Print each entry: language, sms, standard, use, who added it and when."""
    for record in Phrasebook.existing(db).records():
        if lang in (None, record["lang"]):
            click.echo("\t".join(record))


@command.command()
@click.argument("words", metavar="FORM", nargs=-1, required=True)
@_lang
@_db
def show(words: tuple[str, ...], lang: str, db: Path) -> None:
    """Say where FORM stands in the shipped tables and in your phrasebook, and what it becomes."""
    form = plain("FORM", " ".join(words))
    book = Phrasebook(db) if db == DEFAULT_PATH else Phrasebook.existing(db)
    normalizer = Normalizer(lang, phrases=book.entries(lang))
    rows = list(find_rows(form, lang))
    if own := book.entry(lang, form):
        rows.insert(0, (str(db), describe(own), ""))
    click.echo("\n".join(f"{place}: {row}" for place, row, _ in rows) or f"No table has {form!r}")
    examples = [example for _, _, example in rows if example]
    for text in (form, *examples):
        result = normalizer.explain(text)
        outcome = f"gives {result.text!r}" if result.edits else "stays"
        click.echo(f"The message {text!r} {outcome}")
        for line in reasons(result):
            click.echo(f"  {line}")


@command.command("import")
@click.argument("file", type=PATH)
@click.option("--skip-bad", is_flag=True, help="Import the good rows, and name the others.")
@_lang
@_by
@_db
def import_(file: Path, skip_bad: bool, lang: str, by: str, db: Path) -> None:
    """Add the entries of a .tsv, .csv, .xlsx, a .txt of KEY=value lines, or another phrasebook.

    If any row is bad, this names them all and adds nothing.
    """
    entries, faults = sift(scan_phrases(file, lang))
    for fault in faults:
        click.echo(fault, err=True)
    if faults and not skip_bad:
        raise UserError(
            f"nothing was imported. Mend the bad rows ({len(faults):,}), "
            f"or add --skip-bad to import the other entries ({len(entries):,})"
        )
    if not entries:
        raise UserError(f"{file} holds no entries for {lang}")
    replaced = Phrasebook(db).add_all(lang, entries, by)
    click.echo(f"Entries imported: {len(entries):,}, replacing {len(replaced):,}")
    if faults:
        click.echo(f"Rows skipped: {len(faults):,}")


@command.command()
@click.option("-o", "--output", type=PATH, help="A .tsv or .csv file.  [default: print TSV]")
@_lang
@_db
def export(output: Path | None, lang: str, db: Path) -> None:
    """Write one language's entries in the format of rules/."""
    entries = Phrasebook.existing(db).entries(lang)
    if output is None:
        click.echo(format_table(entries).encode(), nl=False)
        return
    protect_inputs("output")
    if not entries:
        raise UserError(f"{db} holds no entries for {lang}")
    with new_table(output) as add_row:
        for row in (Entry._fields, *sorted(entries)):
            add_row(row)
    click.echo(f"Entries exported: {len(entries):,}")


@command.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH)
@_language(help="A language code.  [default: the folder's name, or en]")
@click.option("--cases", multiple=True, type=PATH, help="Test cases.  [default: tests/cases/*.tsv]")
def check(paths: tuple[Path, ...], lang: str | None, cases: tuple[Path, ...]) -> None:
    """Report faults in tables or folders of them; by default, in all of rules/."""
    from hybridnorm.contributions import check as checker

    faults, cases = 0, cases or tuple(sorted(RULES.parent.glob("tests/cases/*.tsv")))
    for path in paths or [RULES / lang if lang else RULES]:
        for place, message, fault in checker.check(path, lang, cases):
            faults += fault
            click.echo(": ".join(filter(None, (place, "" if fault else "note", message))))
    click.echo(f"Faults: {faults:,}")
    sys.exit(bool(faults))


@command.command()
@click.argument("file", type=PATH)
@click.option("--support", default=2, type=click.IntRange(min=1), help="Fewest messages a phrase.")
@_lang
@_by
@_db
def learn(file: Path, support: int, lang: str, by: str, db: Path) -> None:
    """Queue for review the new phrases in a file of pairs: message, tab, its standard form."""
    from hybridnorm.contributions import learn as learner

    book = Phrasebook(db)
    found = learner.learn(file, lang, book.entries(lang), support)
    book.suggest_all(lang, found, by)
    click.echo(f"Phrases found: {len(found):,}. See them with `hybridnorm phrases review`.")


@command.command()
@click.option(
    "--list",
    "status",
    type=click.Choice(STATUSES),
    is_flag=False,
    flag_value="pending",
    help="Only print the queue, or the suggestions of this status.",
)
@click.option("--approve", multiple=True, type=int, metavar="ID", help="Make it an entry.")
@click.option("--reject", multiple=True, type=int, metavar="ID", help="Take it off the queue.")
@click.option("--undo", multiple=True, type=int, metavar="ID", help="Take a decision back.")
@_by
@_db
def review(status: str | None, by: str, db: Path, **decisions: tuple[int, ...]) -> None:
    """Go through the queue of suggestions, most repeated first; or list them, or decide by ID."""
    book = Phrasebook.existing(db)

    def decide(action: str, number: int) -> None:
        book.decide(action, [number], by)
        click.echo(f"Suggestion {number} is {_OUTCOMES[action]}")

    for action in _OUTCOMES:
        for number in decisions[action]:
            decide(action, number)
    if any(decisions.values()) and not status:
        return
    suggestions = book.suggestions(status or "pending")
    if not suggestions:
        click.echo(f"No suggestions are {status or 'pending'}")
    for s in suggestions:
        click.echo(f"{s['id']}  {s['lang']}  {_arrow(s['sms'], s['standard'])}  ({s['count']}x)")
        if not status:
            choices = click.Choice("arsq", case_sensitive=False)
            answer = click.prompt("approve, reject, skip or quit", "s", type=choices)
            if answer == "q":
                break
            if answer != "s":
                decide("approve" if answer == "a" else "reject", s["id"])


def _arrow(sms: str, standard: str) -> str:
    return f"{sms} -> {standard}" if standard else f"{sms} (kept as typed)"
