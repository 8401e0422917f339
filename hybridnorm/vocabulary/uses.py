"""How a text uses each of its words, and what the normalizer made of them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from hybridnorm.languages import Language
from hybridnorm.text.edits import Result
from hybridnorm.text.tokens import Message, fold, is_word


@dataclass
class WordUses:
    # Each way in which it was typed.
    spellings: Counter[str] = field(default_factory=Counter)
    # The same, but only where the writer chose its case: not a sentence, a title or caps lock.
    chosen: Counter[str] = field(default_factory=Counter)
    # What the normalizer changed it to, folded.
    readings: Counter[str] = field(default_factory=Counter)
    # How often the normalizer doubted it or explained it as slang.
    doubts: int = 0
    glosses: int = 0

    @property
    def count(self) -> int:
        return self.spellings.total()

    @property
    def capitals(self) -> int:
        """How often the writer chose to give it a capital."""
        return sum(n for typed, n in self.chosen.items() if typed != typed.lower())

    @property
    def is_changed(self) -> bool:
        # In a rarer case the fault was with a neighbour, as when two words were joined.
        return self.readings.total() >= self.count / 4


class Uses:
    def __init__(self, language: Language) -> None:
        self._endings = language.contractions
        # By folded form.
        self.words: dict[str, WordUses] = defaultdict(WordUses)
        self.size = 0

    def add(self, message: Message, result: Result) -> None:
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
            if not is_word(token):
                continue
            for typed in map(self._stem, token.split("/")):
                self.size += 1
                word = self.words[fold(typed)]
                word.spellings[typed] += 1
                if has_lower_case and not (typed.istitle() and message.starts_sentence(i)):
                    word.chosen[typed] += 1
                if i in readings:
                    word.readings[readings[i]] += 1
                word.doubts += i in doubted
                word.glosses += i in glossed

    def _stem(self, typed: str) -> str:
        """Without a possessive or a like ending, which a term covers anyway."""
        stem, mark, ending = typed.replace("’", "'").rpartition("'")
        return stem if stem and mark + ending.lower() in (mark, *self._endings) else typed
