"""Harm to text that must stay, and results on a real bot's traffic, as Markdown.

python benchmarks/safety.py CORPORA [spans | prose | names | kinds | bot | terms]... [--list]
"""

import csv
import string
from collections import Counter, defaultdict
from random import Random

import click
from accuracy import CORPORA, MESSAGES, labelled, table

from hybridnorm import Normalizer
from hybridnorm.engine.loading import load_engine
from hybridnorm.evaluation import harmful_edits, read_spans, words
from hybridnorm.text.tokens import fold, phrase_key
from hybridnorm.training.corpus import lines_for, read_lines
from hybridnorm.training.synthetic import fillers, sentences

KEEP_SETS = ("code", "streets", "tweets", "assistant", "clinic")
NAMES = 4000


def rows_of(name):
    with open(MESSAGES / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Bench:
    def __init__(self, corpora, listing, models=None):
        self.corpora, self.listing = corpora, listing
        # A folder to use in place of the shipped model of a language.
        self.models = models or {}

    def normalizer(self, lang="en", **options):
        return Normalizer(lang, model=self.models.get(lang), **options)

    def show(self, source, text, edit):
        if self.listing:
            before, after = (
                text[max(edit.start - 35, 0) : edit.start],
                text[edit.end : edit.end + 35],
            )
            change = f"[{edit.original} > {edit.replacement}]"
            print(f"- {source} {edit.confidence:.2f}: {before}{change}{after}")

    def damage(self, lang, name, texts, spans):
        """A row of the table. The real errors of each text are listed in real_errors.tsv."""
        real = {
            r["typed"] for r in rows_of("real_errors.tsv") if (r["lang"], r["text"]) == (lang, name)
        }
        normalizer, size, edits, harm = self.normalizer(lang), 0, 0, 0
        for text, marked in zip(texts, spans, strict=True):
            size += len(words(" ".join(text[a:b] for a, b in marked), normalizer.tokenizer))
            for edit in harmful_edits(normalizer, text, marked):
                edits += 1
                if fold(edit.original) not in real:
                    harm += 1
                    self.show(f"{lang} {name}", text, edit)
        return lang, f"`{name}`", f"{size:,}", 1e4 * edits / size, 1e4 * harm / size

    def damage_table(self, rows):
        table(("Model", "Text", "Words", "All edits per 10,000", "Damage per 10,000"), list(rows))

    def spans(self):
        paths = {name: self.corpora / "en" / "keep" / f"{name}.dev.jsonl.gz" for name in KEEP_SETS}
        self.damage_table(self.damage("en", f"keep/{n}", *read_spans(p)) for n, p in paths.items())

    def prose(self, languages=("en", "fr", "id", "th")):
        texts = {
            (lang, "edited"): list(read_lines(labelled(self.corpora, lang, "edited.dev.txt")))
            for lang in languages
        }
        if "en" in languages:
            path = self.corpora / "en" / "clean" / "assistant.txt.gz"
            texts["en", "assistant"] = list(lines_for(path, "measuring"))
        self.damage_table(
            self.damage(*key, lines, [[(0, len(line))] for line in lines])
            for key, lines in texts.items()
        )

    def names(self, languages=("en", "fr", "id", "th")):
        """Short names that training never saw, in sentences that it never saw."""
        short = [
            name
            for kind in ("first", "last")
            for name in fillers.names(kind, held_out=True)
            if len(name) <= fillers.SHORT_NAME
        ]
        rows = []
        for lang in languages:
            if lang == "en":
                frames = [r["message"] for r in rows_of("keep.dev.tsv") if r["kind"] == "names"]
            else:
                frames = list(read_lines(MESSAGES / f"names.{lang}.dev.txt"))
            frames = [frame for frame in frames if sentences.has_slot(frame) and frame[0] != "#"]
            cases = (str, str.lower, str.upper)
            rows.append((lang, *(self.changed_names(lang, frames, short, case) for case in cases)))
        table(("Names changed per 10,000", "As written", "Lower case", "Capitals"), rows)

    def changed_names(self, lang, frames, names, case):
        class ShortNames:
            def fill(self, slot):
                return " ".join(random.sample(names, 2 if slot == "name" else 1))

        random, normalizer, changed, seen = Random(0), self.normalizer(lang), 0, 0
        for _ in range(NAMES):
            line = sentences.fill(random.choice(frames), ShortNames(), normalizer.tokenizer)
            message = line.labelled.message
            spans = [message.span(i, i + 1) for i in line.marked]
            seen += len(spans)
            for edit in harmful_edits(normalizer, case(message.text), spans):
                changed += 1
                if case is not str.upper:
                    self.show(f"{lang} name", case(message.text), edit)
        return 1e4 * changed / seen

    def kinds(self):
        """Sentences that training never saw, some of kinds that it has no example of."""
        normalizer, model = self.normalizer(), load_engine("en", self.models.get("en")).model
        filler, counts = fillers.Fillers(model, Random(0), held_out=True), defaultdict(Counter)
        for row in rows_of("keep.dev.tsv"):
            if row["kind"] != "names":
                message, keys, labels = sentences.fill(
                    row["message"], filler, model.tokenizer
                ).labelled
                spans = [message.span(i, i + 1) for i in range(len(keys)) if labels[i] == keys[i]]
                harm = harmful_edits(normalizer, message.text, spans)
                for name in (row["kind"], "all"):
                    counts[name].update(messages=1, harmed=bool(harm))
                for edit in harm:
                    self.show(row["kind"], message.text, edit)
        rows = [
            (kind, count["messages"], count["harmed"]) for kind, count in sorted(counts.items())
        ]
        table(("Kind", "Messages", "With a wrong edit"), rows)

    def bot(self, vocabulary=None):
        labels = defaultdict(dict)
        for row in rows_of("mattress.labels.tsv"):
            labels[int(row["line"])][fold(row["typed"])] = row
        path = self.corpora / "en" / "bots" / "mattress.traffic.dev.tsv"
        texts = [line.split("\t")[0] for line in path.read_text("utf-8").splitlines()]
        noisy = sum(row["kind"] == "noisy" for rows in labels.values() for row in rows.values())
        rows = []
        for threshold in (0.5, 0.7, 0.9, 0.97):
            normalizer, count = (
                self.normalizer(threshold=threshold, vocabulary=vocabulary),
                Counter(),
            )
            for number, text in enumerate(texts, 1):
                left = dict(labels[number])
                for edit in normalizer.explain(text).edits:
                    row = _agreeing(edit, labels[number].values())
                    is_right = row is not None
                    is_new = is_right and left.pop(fold(row["typed"]), None)
                    count.update(
                        edits=1, wrong=not is_right, mended=bool(is_new and row["kind"] == "noisy")
                    )
                    if not is_right and threshold == 0.5:
                        self.show("bot", text, edit)
                if self.listing and threshold == 0.5:
                    for row in (row for row in left.values() if row["kind"] == "noisy"):
                        print(f"- missed {row['typed']} > {row['standard']}: {text[:70]}")
            mended, wrong = 100 * count["mended"] / noisy, 100 * count["wrong"] / count["edits"]
            rows.append((str(threshold), mended, count["edits"], count["wrong"], wrong))
        table(
            ("Threshold", f"Percent of {noisy} noisy words mended", "Edits", "Wrong", "Percent"),
            rows,
        )

    def terms(self):
        """One-slip typos of terms that the model does not know, and names one slip from a term."""
        random, lexicon = Random(0), load_engine("en", self.models.get("en")).model.lexicon
        terms = [row["term"] for row in rows_of("terms.dev.tsv")]
        frames = [row["frame"] for row in rows_of("terms.dev.tsv") if row["frame"]]
        normalizer, tried, mended = self.normalizer(vocabulary=terms), 0, 0
        for term in terms * 10:
            typo = _slip(term.lower(), random)
            if typo != term.lower() and not lexicon.get(typo).standard:
                frame = random.choice(frames)
                output = normalizer.normalize(frame.format(typo))
                tried, mended = tried + 1, mended + (output == frame.format(term))
                if self.listing and output != frame.format(term):
                    print(f"- {term}: {frame.format(typo)} > {output}")
        names = random.sample([n for n in fillers.names("first", True) if len(n) > 4], 300)
        normalizer = self.normalizer(vocabulary=[_slip(name, random) for name in names])
        frames = ("my name is {}", "please ask {} to call me", "Thanks, {}", "{} sent the parcel")
        texts = [random.choice(frames).format(name) for name in names]
        harmed = sum(phrase_key(normalizer.normalize(text)) != phrase_key(text) for text in texts)
        rows = [("Typos of terms mended", tried, 100 * mended / tried)]
        rows.append(("Names one slip from a term changed", len(texts), 100 * harmed / len(texts)))
        table(("Measure", "Cases", "Percent"), rows)


def _agreeing(edit, rows):
    """The label that the edit carries out. One of several words may need only one to change."""
    for row in rows:
        words = [
            fold(edit.replacement) if w == fold(edit.original) else w
            for w in fold(row["typed"]).split()
        ]
        mended = (
            fold(edit.replacement) if fold(row["typed"]) == fold(edit.original) else " ".join(words)
        )
        if mended != fold(row["typed"]) and mended in fold(row["standard"]).split("|"):
            return row
    return None


def _slip(word, random):
    """A letter left out, added, replaced, or swapped with the next."""
    i, letter = random.randrange(len(word)), random.choice(string.ascii_lowercase)
    head, tail = word[:i], word[i + 1 :]
    swapped = head + tail[:1] + word[i] + tail[1:]
    return random.choice(
        (head + tail, head + word[i] + letter + tail, head + letter + tail, swapped)
    )


PARTS = ("spans", "prose", "names", "kinds", "bot", "terms")


@click.command(help=__doc__)
@CORPORA
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--list", "listing", is_flag=True, help="Print each wrong edit.")
@click.option("--vocabulary", help="A file of terms, for the bot.")
def main(corpora, parts, listing, vocabulary):
    bench = Bench(corpora, listing)
    for part in parts or PARTS:
        print(f"## {part}\n")
        bench.bot(vocabulary) if part == "bot" else getattr(bench, part)()


if __name__ == "__main__":
    main()
