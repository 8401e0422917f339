"""A chat in several languages: which one each message is in, and one result for all of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from operator import attrgetter

from hybridnorm.detection import Detector
from hybridnorm.languages import DEFAULT_LANGUAGE, LANGUAGES
from hybridnorm.text.edits import Result, apply
from hybridnorm.text.speakers import name_in
from hybridnorm.text.tokens import Message, Tokenizer, is_speaker

# A message with fewer characters says little about its writer's language.
_SHORT = 16


class Detected(str):
    """A message of an export, with the language that it has in its chat."""

    lang: str | None


def languages_of(turns: Sequence[tuple[str, str]], detector: Detector) -> list[str | None]:
    """The language of each (speaker, text). In doubt it is the speaker's, or else the chat's."""
    if len(turns) == 1:
        return [detector.detect(turns[0][1])]
    of_chat: Counter[str | None] = Counter()
    of_speaker: dict[str, Counter[str | None]] = defaultdict(Counter)
    for speaker, text in turns:
        lang = detector.detect(text)
        of_chat[lang] += sum(map(str.isalpha, text))
        if len(text) >= _SHORT:
            of_speaker[speaker][lang] += len(text)
    languages = []
    for speaker, text in turns:
        usual = (of_speaker[speaker] or of_chat).most_common(1)[0][0]
        # Outside a chat, a short line is more often a name or an address than a message.
        is_fragment = not speaker and len(text) < _SHORT
        languages.append(usual if is_fragment else detector.detect(text, [usual]))
    return languages


def may_be_chat(text: str) -> bool:
    """False for a bare message, which has one language and nothing to go by but itself."""
    return "\n" in text or ": " in text or "\t" in text or isinstance(text, Detected)


def languages_in(text: str, detector: Detector) -> dict[str | None, list[range]]:
    """The stretches of a text that each language has, the one with the most text first."""
    whole = [range(len(text) + 1)]
    if isinstance(text, Detected):
        return {text.lang: whole}
    if not may_be_chat(text) or text.isspace():
        return {detector.detect(text): whole}
    starts, turns = _turns(_tokenizer()(text))
    lines = pairwise([*starts, len(text) + 1])
    stretches, sizes = defaultdict(list), Counter[str | None]()
    for line, (_, said), lang in zip(lines, turns, languages_of(turns, detector), strict=True):
        stretches[lang].append(range(*line))
        sizes[lang] += len(said)
    return {lang: stretches[lang] for lang, _ in sizes.most_common()}


@cache
def _tokenizer() -> Tokenizer:
    """Any language's finds the labels, and the lines outside blocks of code."""
    return Tokenizer(LANGUAGES[DEFAULT_LANGUAGE])


def _turns(paste: Message) -> tuple[list[int], list[tuple[str, str]]]:
    """Where each line starts, and its speaker and text."""
    starts, turns, speaker = [], [], ""
    firsts = [i for i in range(len(paste.tokens)) if i == 0 or "\n" in paste.gaps[i]]
    for first, stop in pairwise([*firsts, len(paste.tokens)]):
        start, end = paste.span(first, stop)
        starts.append(start)
        if is_speaker(label := paste.tokens[first]):
            speaker, start = name_in(label), start + len(label)
        turns.append((speaker, paste.text[start:end].strip()))
    return starts, turns


def merged(text: str, readings: Sequence[tuple[Result, Sequence[range]]]) -> Result:
    """One result from several for the whole text, each of which counts only in its stretches.

    Each language has read all of the text, so that code and kept patterns may span lines.
    """
    edits, doubts, glosses, unknown = [], [], [], []
    for result, stretches in readings:
        places = set().union(*stretches)
        edits += [edit for edit in result.edits if edit.start in places]
        doubts += [doubt for doubt in result.doubts if doubt.start in places]
        glosses += [gloss for gloss in result.glosses if gloss.start in places]
        own = " ".join(text[stretch.start : stretch.stop] for stretch in stretches)
        unknown += [word for word in result.unknown if word in own]
    for found in edits, doubts, glosses:
        found.sort(key=attrgetter("start"))
    lang = readings[0][0].lang if readings else None
    return Result(apply(text, edits), edits, doubts, lang, glosses, unknown)
