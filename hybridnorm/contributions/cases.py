"""Which test cases an entry changes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text
from hybridnorm.model import Model
from hybridnorm.normalizer import STYLES, Normalizer
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.text.tokens import fold

_COLUMNS = ("lang", "style", "kind", "input", "expected")


def changed_cases(
    rows: list[tuple[str, Entry]], model: Model, files: Sequence[Path]
) -> Iterator[tuple[str, str, bool]]:
    """The place of an entry, what it does to a case, and whether that breaks the case."""
    lang, rules = model.language.code, model.rules

    def is_shipped(sms: str, standard: str, use: str) -> bool:
        if use == "context":
            return standard in rules.context.get(sms, ())
        return (rules.prose if use == "prose" else rules.fixed).get(sms) == standard

    def spaced(text: str) -> str:
        return "".join(f" {fold(token)} " for token in model.tokenizer(text).tokens)

    shipped = [(place, spaced(e.sms), e) for place, e in rows if is_shipped(*e)]
    # New entries are tried as a user's own, which the ranker's readings cannot be.
    new = [(p, spaced(e.sms), e) for p, e in rows if not is_shipped(*e) and e.use != "context"]
    trial = list({e.sms: e for _, _, e in new if e.sms}.values())
    pairs = {s: (Normalizer(lang, s), Normalizer(lang, s, phrases=trial)) for s in STYLES}
    for case, style, text, expected, known in _cases(files, lang):
        before, after = (normalizer.normalize(text) for normalizer in pairs[style])
        source = spaced(text)
        blamed = []
        if after != before:
            blamed = [(place, entry) for place, key, entry in new if key in source]
        elif after != expected and not known:
            # Entries of rules/ are always in force: blame those that wrote what was not expected.
            for place, key, entry in shipped:
                if key in source:
                    wrote = spaced(entry.standard or entry.sms)
                    if spaced(after).count(wrote) > spaced(expected).count(wrote):
                        blamed.append((place, entry))
        for place, entry in blamed:
            verb = "mends" if after == expected else "changes"
            outcome = f"{text!r} gives {after!r}" + f", not {expected!r}" * (after != expected)
            yield place, f"{entry.sms!r} {verb} {case}: {outcome}", after != expected and not known


def _cases(files: Sequence[Path], lang: str) -> Iterator[tuple[str, str, str, str, bool]]:
    for path in files:
        for number, line in enumerate(read_text(path).split("\n"), 1):
            cells = line.split("\t")
            if cells[0] != lang:
                continue
            place = f"{path}, line {number}"
            if len(cells) < len(_COLUMNS) or cells[1] not in STYLES:
                raise UserError(f"{place}: a test case has the columns {', '.join(_COLUMNS)}")
            yield place, cells[1], cells[3], cells[4], "fail" in path.stem
