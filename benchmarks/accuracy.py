"""The shipped models' accuracy, as Markdown: python benchmarks/accuracy.py CORPORA [PART...]"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import click

from hybridnorm import Normalizer
from hybridnorm.engine.cascade import SAFE
from hybridnorm.engine.loading import load_engine
from hybridnorm.evaluation import Report, evaluate
from hybridnorm.io.pairs import read_pairs
from hybridnorm.languages import Language, language_of
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import fold, is_word, join, phrase_key
from hybridnorm.training.labelled import read_messages

MESSAGES = Path(__file__).resolve().parent / "messages"
SUPPORT = MESSAGES / "support.dev.tsv"
TOKEN_FILES = {
    "en": ["reddit.dev.norm", "tweets.dev.norm", "owoputi.dev.norm"],
    "id": ["social.dev.norm"],
    "th": ["social.dev.norm"],
}
TOPS = (1, 3, 10, 20)
BINS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.96)
CORPORA = click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))


class Wrong(NamedTuple):
    """A word that its labellers changed."""

    word: str
    before: str
    after: str
    answer: str


def labelled(corpora: Path, lang: str, name: str | Path) -> Path:
    return corpora / lang / "labelled" / name


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in row), "|")
    print(flush=True)


def headline(report: Report) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(next(iter(report.scores.values())), *report.interval)


def wrong_words(lang: str, path: Path) -> list[Wrong]:
    """Those of a file whose answer is not obscene. Message pairs are aligned as in training."""
    model, pairs = load_engine(lang).model, read_pairs(path, lang)
    messages = pairs.messages
    if not pairs.by_token:
        messages = [
            [(raw, m.label(i, i + 1) or raw) for i, raw in enumerate(m.message.tokens)]
            for m in read_messages(path, model.tokenizer)
        ]
    return [word for word in wrong_in(messages, lang) if not model.rules.is_obscene(word.answer)]


def wrong_in(messages: Iterable[list[tuple[str, str]]], lang: str) -> Iterator[Wrong]:
    """Leaves out merges, and handles that the file masks."""
    language = language_of(lang)
    for rows in messages:
        texts = [" " if raw == "_" else raw for raw, _ in rows]
        for i, (raw, normal) in enumerate(rows):
            merged = not all(label for _, label in rows[i : i + 2])
            if phrase_key(normal) != phrase_key(raw) and not merged and "[" not in normal:
                before, after = join(texts[:i], language), join(texts[i + 1 :], language)
                yield Wrong(raw, before, after, phrase_key(normal))


def is_plain(token: str, language: Language) -> bool:
    """False where a file's token holds punctuation, or a mark that is a token of ours."""
    return is_word(token) and language.repeat_mark not in set(token)


def suggestions(lang: str, wrong: Sequence[Wrong]) -> list[list[str]]:
    suggest = Normalizer(lang).suggest
    return [[fold(s.text) for s in suggest(*word[:3], n=TOPS[-1])] for word in wrong]


def tops(wrong: Sequence[Wrong], guesses: Sequence[Sequence[str]]) -> list[float]:
    """The percentage of answers that are among the first 1, 3, 10 and 20 guesses."""
    pairs = list(zip(wrong, guesses, strict=True))
    return [100 * sum(w.answer in ranked[:n] for w, ranked in pairs) / len(pairs) for n in TOPS]


def scores(corpora: Path) -> None:
    files = [
        ("en", "sms.dev.tsv"),
        ("en", "reddit.dev.norm"),
        ("en", "essays.dev.norm"),
        ("en", "requests.dev.norm"),
        ("en", SUPPORT),
        ("fr", "sms.dev.tsv"),
        ("id", "social.dev.norm"),
        ("th", "social.dev.norm"),
    ]
    rows = []
    for lang, name in files:
        path = labelled(corpora, lang, name)
        report = evaluate(Normalizer(lang), path)
        measure = next(iter(report.scores))
        rows.append((lang, f"`{path.stem}`", f"{report.messages:,}", measure, headline(report)))
    table(("Model", "File", "Messages", "Measure", "Score (95% interval)"), rows)


def suggest(corpora: Path) -> None:
    messages = read_pairs(labelled(corpora, "en", "lexnorm12.test.norm")).messages
    wrong = list(wrong_in(messages, "en"))
    guesses, rules = suggestions("en", wrong), load_engine("en").model.rules
    decent = [i for i, word in enumerate(wrong) if not rules.is_obscene(word.answer)]
    rows = [
        (name, f"{len(at):,}", *tops([wrong[i] for i in at], [guesses[i] for i in at]))
        for name, at in (("Obscenities left out", decent), ("All", range(len(wrong))))
    ]
    table(("Wrong words of `lexnorm12.test`", "Words", *(f"Top {n}" for n in TOPS)), rows)


def _judged(lang: str, path: Path) -> Iterator[tuple[str, bool, bool]]:
    """Each edit's row of the table, whether the file agrees, and whether it makes any change."""
    normalizer, rules = Normalizer(lang), load_engine(lang).model.rules
    for rows in read_pairs(path, lang).messages:
        raws, normals = zip(*rows, strict=True)
        message, starts = normalizer.tokenizer.presplit(raws)
        columns = raws, normalizer.normalize_tokens(raws), normals
        for edit in normalizer.explain(message.text).edits:
            at = slice(bisect_right(starts, edit.start) - 1, bisect_right(starts, edit.end - 1))
            raw, ours, theirs = (phrase_key(" ".join(column[at])) for column in columns)
            # Habits of the files that we do not share: they mask handles, spell out obscenities,
            # and keep idk and gonna. Nor is a difference in spacing alone an error of reading.
            rule = rules.get(phrase_key(edit.original))
            kept = theirs == raw and " " in ours and rule is not None
            spacing = theirs not in (ours, raw) and bare(theirs) == bare(ours)
            if "[" in theirs or rules.is_obscene(theirs) or kept or spacing:
                row = "left out"
            elif edit.confidence == SAFE and rule and rule.use == "safe":
                row = "marked safe"
            else:
                row = f"from {BINS[bisect_right(BINS, edit.confidence) - 1]}"
            yield row, ours == theirs, theirs != raw


def calibration(corpora: Path) -> None:
    outcomes = defaultdict(list)
    for lang, names in TOKEN_FILES.items():
        for name in names:
            for row, right, changed in _judged(lang, labelled(corpora, lang, name)):
                outcomes[row, lang].append(right)
                outcomes[row, "changed" if changed else "kept"].append(right)

    def cell(found: list[bool]) -> str:
        return f"{sum(found) / len(found):.0%} of {len(found):,}" if found else "none"

    labels = {f"from {low}": f"{low} to {high}" for low, high in pairwise((*BINS, 1))}
    labels["marked safe"] = f"{SAFE}, entries marked safe"
    columns = (*TOKEN_FILES, "changed")
    rows = [(label, *(cell(outcomes[row, c]) for c in columns)) for row, label in labels.items()]
    rows.append(("Edits left out", *(len(outcomes["left out", c]) for c in columns)))
    table(("Confidence", *TOKEN_FILES, "All three, where the file changes the word too"), rows)


def _proposers(word: Wrong, lang: str) -> list[str]:
    analyser, key = load_engine(lang).cascade.analyser(), fold(word.word)
    rule = analyser.rules.get(key)
    ruled = rule.readings if rule else ()
    proposals = {"rules": map(fold, ruled), "learned table": analyser.labels.counts.get(key, ())}
    proposals |= analyser.sources(key)
    return [source for source, texts in proposals.items() if word.answer in texts]


def sources(corpora: Path) -> None:
    names = ("rules", "learned table", "spelling", "sound", "rewrite", "neighbours")
    files = dict(sorted({**TOKEN_FILES, "fr": ["sms.dev.tsv"]}.items()))
    columns = []
    for lang, paths in files.items():
        wrong = [word for p in paths for word in wrong_words(lang, labelled(corpora, lang, p))]
        wrong = [word for word in wrong if is_plain(word.word, language_of(lang))]
        found = [_proposers(word, lang) for word in wrong]
        among = Counter(source for proposers in found for source in proposers)
        alone = Counter(proposers[0] for proposers in found if len(proposers) == 1)
        share = 100 / len(wrong)
        cells = [f"{among[name] * share:.1f} ({alone[name] * share:.1f})" for name in names]
        columns.append([*cells, sum(map(bool, found)) * share, f"{len(wrong):,}"])
    titles = [*map(str.capitalize, names), "Any of them", "Wrong words"]
    table(("Source", *files), zip(titles, *columns, strict=True))


PARTS = {part.__name__: part for part in (scores, suggest, calibration, sources)}


@click.command(help=__doc__)
@CORPORA
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(corpora: Path, parts: tuple[str, ...]) -> None:
    for part in parts or PARTS:
        print(f"## {part}\n")
        PARTS[part](corpora.resolve())


if __name__ == "__main__":
    main()
