"""What a reviewer wants to know about phrase tables before they join rules/."""

import builtins
import keyword
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import starmap
from pathlib import Path

from hybridnorm.contributions.glosses import gloss_faults
from hybridnorm.contributions.show import CORRECT, Rows, describe, shipped_rows
from hybridnorm.contributions.trial import Finding, try_rows
from hybridnorm.engine.loading import load_engine
from hybridnorm.errors import UserError
from hybridnorm.glosses import GLOSSES
from hybridnorm.io.text import read_text
from hybridnorm.languages import LANGUAGES
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.model.rules import CONFUSIONS, LISTS
from hybridnorm.phrasebook.entries import WEIGHED, Entry, check_length
from hybridnorm.phrasebook.tables import scan_table
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import fold, phrase_key

_IDENTIFIERS = {*keyword.kwlist, *dir(builtins)}
# Ten times the Zipf frequency from which a word is an everyday one.
_EVERYDAY = 50


def check(path: Path, lang: str | None = None, cases: Sequence[Path] = ()) -> Iterator[Finding]:
    """Check a table, a folder of them, or a folder that has one such folder for each language."""
    folder = path if path.is_dir() else path.parent
    lang = lang or (folder.resolve().name if folder.resolve().name in LANGUAGES else "en")
    if not path.is_dir():
        yield from _check_files([path], lang, cases)
    elif files := sorted(p for p in path.iterdir() if p.suffix.lower() in (".tsv", ".csv", ".txt")):
        yield from _check_files(files, lang, cases)
    elif folders := [path / code for code in LANGUAGES if (path / code).is_dir()]:
        for folder in folders:
            yield from check(folder, folder.name, cases)
    else:
        yield Finding(str(path), "this folder holds no tables")


def _check_files(files: list[Path], lang: str, cases: Sequence[Path]) -> Iterator[Finding]:
    rows: Rows = []
    for path in files:
        try:
            if path.name == GLOSSES:
                model = load_engine(lang).model
                faults = gloss_faults(path, model.tokenizer, model.rules.is_obscene)
                yield from starmap(Finding, faults)
            elif path.suffix == ".txt" and path.stem in LISTS:
                yield from _check_list(path, lang)
            elif path.name not in (CORRECT, CONFUSIONS):
                for place, entry, example in scan_table(path, lang):
                    if isinstance(entry, UserError):
                        yield Finding(place, str(entry))
                    else:
                        rows.append((place, entry, example))
        except UserError as error:
            yield Finding("", str(error))
    # A file with the name of a shipped table is a new version of it.
    yield from _clashes(rows, shipped_rows(lang, without=[path.name for path in files]))
    try:
        model = load_engine(lang).model
    except UserError as error:  # a malformed line in rules/ stops the model from loading
        yield Finding("", f"words and test cases of {lang} were not checked: {error}")
        return
    for place, entry, _ in rows:
        yield from (Finding(place, message) for message in _harms(entry, model))
    yield from try_rows(rows, model, cases)


def _check_list(path: Path, lang: str) -> Iterator[Finding]:
    seen: dict[str, int] = {}
    for number, line in enumerate(read_text(path, lang).split("\n"), 1):
        if len(line.split()) > 1:
            yield Finding(f"{path}, line {number}", "a list has one word a line")
        elif line.strip() and (first := seen.setdefault(phrase_key(line), number)) != number:
            yield Finding(f"{path}, line {number}", f"{line!r} is a duplicate of line {first}")


def _agree(one: Entry, other: Entry) -> bool:
    """A form has one row, or several readings: at most one usual, and one for the prose style."""
    uses = {one.use, other.use}
    return uses == {"context"} or (len(uses) == 2 and uses <= {*WEIGHED, "prose"})


def _clashes(rows: Rows, shipped: Rows) -> Iterator[Finding]:
    in_rules = {entry: place for place, entry, _ in shipped}
    # For each form, its rows so far and where each first stands.
    earlier: dict[str, dict[Entry, str]] = defaultdict(dict)
    for entry, place in in_rules.items():
        earlier[entry.sms][entry] = place
    for place, entry, _ in rows:
        others = earlier[entry.sms]
        if entry in in_rules:
            yield Finding(place, f"{entry.sms!r} is already in {in_rules.pop(entry)}", False)
        elif entry in others:
            yield Finding(place, f"{entry.sms!r} is a duplicate of {others[entry]}")
        elif rival := next((other for other in others if not _agree(entry, other)), None):
            yield Finding(place, f"{entry.sms!r} conflicts with {others[rival]}: {describe(rival)}")
        others.setdefault(entry, place)


def _harms(entry: Entry, model: Model) -> Iterator[str]:
    sms, standard, use = entry
    try:
        check_length(sms, model.tokenizer)  # the reader cannot count words that have no spaces
    except UserError as error:
        yield str(error)
    if any(map(model.rules.is_obscene, (standard, *model.tokenizer(standard).tokens))):
        yield f"{sms!r} would bring in an obscenity"
    if use == "safe" and fold(standard) != sms and (sense := _other_sense(sms, standard, model)):
        yield f"{sms!r} would override {sense}; set its use to usual or context"


def _other_sense(form: str, reading: str, model: Model) -> str:
    """What else the form can be, or "". A safe one changes without a look at its context."""
    lexeme = model.lexicon.get(form)
    is_listed = form in model.rules.words and form not in model.rules.slang
    # A missing accent or apostrophe is far likelier than a visit from another language (dont).
    is_respelt = bare(form) != bare(fold(reading))
    is_foreign = is_respelt and lexeme.foreign >= max(_EVERYDAY, lexeme.zipf + 10)
    senses = {
        "a standard word": lexeme.standard == STANDARD,
        "a unit": form in model.rules.units,
        "an identifier in code": form in _IDENTIFIERS,
        "a name, a place or a code": form in model.entities or is_listed,
        "an everyday word of another language": is_foreign,
    }
    return next((sense for sense, holds in senses.items() if holds), "")
