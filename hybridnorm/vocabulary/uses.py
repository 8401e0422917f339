"""How a text uses each of its words, and what the normalizer made of them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from hybridnorm.model import Model
from hybridnorm.text.edits import Result
from hybridnorm.text.tokens import Message, fold, is_word

_NEARLY_ALWAYS = 0.75
# In tenths of the Zipf scale, as in the lexicon: "about" has 64.
_FUNCTION_WORD = 60


@dataclass
class WordUses:
    # Each way in which it was typed.
    spellings: Counter[str] = field(default_factory=Counter)
    # The same, but only where the writer chose its case: not a sentence, a title or caps lock.
    chosen: Counter[str] = field(default_factory=Counter)
    # What the normalizer changed it to, folded.
    readings: Counter[str] = field(default_factory=Counter)
    is_doubted: bool = False
    is_slang: bool = False

    @property
    def count(self) -> int:
        return self.spellings.total()

    @property
    def is_changed(self) -> bool:
        # In a rarer case the fault was with a neighbour, as when two words were joined.
        return self.readings.total() >= self.count / 4

    def is_name(self, times: int = 1) -> bool:
        """Whether the writer chose to give it a capital this often, and nearly always."""
        capitals = sum(n for typed, n in self.chosen.items() if not typed.islower())
        return capitals >= max(times, _NEARLY_ALWAYS * self.chosen.total())


class Uses:
    def __init__(self, model: Model) -> None:
        self.model, self.size = model, 0
        # By folded form.
        self.words: dict[str, WordUses] = defaultdict(WordUses)
        # Runs of capitalised words, and those of them that stood inside a sentence.
        self._runs: Counter[str] = Counter()
        self._inside: set[str] = set()

    def add(self, text: str, result: Result) -> None:
        message = self.model.tokenizer(text)
        # The prose style also makes edits that only add a capital or a mark.
        readings = {
            i: fold(edit.replacement)
            for edit in result.edits
            if fold(edit.replacement).rstrip(".,?!") != fold(edit.original)
            for i in message.touched(edit.start, edit.end)
        }
        doubted = {i for doubt in result.doubts for i in message.touched(doubt.start, doubt.end)}
        glossed = {i for gloss in result.glosses for i in message.touched(gloss.start, gloss.end)}
        has_lower_case = any(map(str.islower, message.tokens))
        for i, token in enumerate(message.tokens):
            for typed in map(self._stem, token.split("/") if is_word(token) else ()):
                self.size += 1
                word = self.words[fold(typed)]
                word.spellings[typed] += 1
                if has_lower_case and not (typed.istitle() and message.starts_sentence(i)):
                    word.chosen[typed] += 1
                if i in readings:
                    word.readings[readings[i]] += 1
                word.is_doubted |= i in doubted
                word.is_slang |= i in glossed
        if has_lower_case:
            self._add_runs(message)

    def long_names(self) -> list[str]:
        """Names such as Apple Pay: runs that recur, and have a word that is a name."""
        runs = [run for run, n in self._runs.most_common() if n > 1 and run in self._inside]
        return [
            run
            for run in runs
            if any(self.words[self._stem(w)].is_name() for w in fold(run).split())
        ]

    def _add_runs(self, message: Message) -> None:
        def is_capitalised(i: int) -> bool:
            token, key = message.tokens[i], message.keys[i]
            has_capital = is_word(token) and token != token.lower()
            return has_capital and self.model.lexicon.get(key).zipf < _FUNCTION_WORD

        for capitalised, (first, *rest) in groupby(range(len(message.tokens)), is_capitalised):
            if capitalised and 1 <= len(rest) <= 3:
                run = " ".join(message.tokens[first : rest[-1] + 1])
                self._runs[run] += 1
                if not message.starts_sentence(first):
                    self._inside.add(run)

    def _stem(self, typed: str) -> str:
        """Without a possessive or a like ending, which a term covers anyway."""
        stem, mark, ending = typed.replace("’", "'").rpartition("'")
        endings = mark, *self.model.language.contractions
        return stem if stem and mark + ending.lower() in endings else typed
