"""Finding, in pairs of messages, the phrases that are worth a reviewer's time."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from hybridnorm.engine.loading import load_engine
from hybridnorm.errors import UserError
from hybridnorm.normalizer import Normalizer
from hybridnorm.phrasebook.entries import WEIGHED, Entry, make_entry
from hybridnorm.text.phrases import PhraseTable
from hybridnorm.text.tokens import fold
from hybridnorm.training.labelled import read_messages
from hybridnorm.training.phrases import mine_phrases

# An approved entry always applies, so its reading must be the usual one in the file.
AGREEMENT = 0.75


def learn(path: Path, lang: str, own: list[Entry], support: int) -> Counter[tuple[str, str]]:
    """(sms, standard) that neither we nor `own` give yet, with how many messages hold each."""
    model = load_engine(lang).model
    messages = read_messages(path, model.tokenizer)
    mined = mine_phrases(messages, support)
    table = PhraseTable.of({sms: True for sms, _ in mined}, model.language.spaced)
    seen: Counter[str] = Counter()
    for message, keys, _ in {m.message.text: m for m in messages}.values():
        starts = range(len(keys))
        seen.update({key for i in starts for _, key, _ in table.matches(keys, message.gaps, i)})

    by_length: dict[int, list[tuple[Entry, int]]] = {}
    for (sms, label), count in mined.items():
        rule = model.rules.get(sms)
        if rule and rule.use in WEIGHED and label in map(fold, rule.readings):
            continue  # we weigh it in context; as an entry, "2" would always become "to"
        # Labels are folded; "I" and "Monday" get their capitals back.
        standard = model.lexicon.cased(label)
        if count >= AGREEMENT * seen[sms] and not model.rules.is_obscene(standard):
            with suppress(UserError):  # a message may hold what an entry may not
                entry = make_entry(sms, standard, "safe", lang)
                by_length.setdefault(len(model.tokenizer(sms).tokens), []).append((entry, count))

    # Shortest first, since "cx pls" adds nothing to "cx" and "pls".
    found: Counter[tuple[str, str]] = Counter()
    entries = {entry.sms: entry for entry in own}
    for length in sorted(by_length):
        normalizer = Normalizer(lang, phrases=list(entries.values()))
        for entry, count in by_length[length]:
            if fold(normalizer.normalize(entry.sms)) != fold(entry.standard):
                found[entry.sms, entry.standard] = count
                entries[entry.sms] = entry
    return found
