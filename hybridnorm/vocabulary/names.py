"""Names of several words, such as Apple Pay."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from hybridnorm.text.tokens import Message, fold, is_word
from hybridnorm.vocabulary.choice import NEARLY_ALWAYS

_SIZES = (2, 3, 4)


def long_names(messages: Sequence[Message], is_function_word: Callable[[str], bool]) -> list[str]:
    """Runs of capitalised words that recur, and that the text hardly ever writes otherwise."""
    names = Counter(name for m in messages for name in _capitalised_runs(m, is_function_word))
    keys = set(map(fold, names))
    openings = {key.partition(" ")[0] for key in keys}
    in_any_case: Counter[str] = Counter()
    as_typed: Counter[str] = Counter()
    for message in messages:
        for first, opening in enumerate(message.keys):
            if opening in openings:
                runs = {" ".join(message.tokens[first : first + size]) for size in _SIZES}
                as_typed.update(run for run in runs if run in names)
                in_any_case.update(key for key in map(fold, runs) if key in keys)
    return [
        name
        for name in sorted(names, key=lambda name: (-as_typed[name], name))
        if as_typed[name] >= max(2, NEARLY_ALWAYS * in_any_case[fold(name)])
    ]


def _capitalised_runs(message: Message, is_function_word: Callable[[str], bool]) -> Iterator[str]:
    """Those inside a sentence. In a title, or at a sentence's start, capitals tell nothing."""
    if not any(t.islower() and not is_function_word(t) for t in message.tokens):
        return
    run: list[str] = []
    for i, token in enumerate([*message.tokens, "."]):
        if is_word(token) and token != token.lower() and not is_function_word(fold(token)):
            run.append(token)
            continue
        if len(run) in _SIZES and not message.starts_sentence(i - len(run)):
            yield " ".join(run)
        run = []
