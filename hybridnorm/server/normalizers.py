"""The server's normalizers: one for each language and style, kept in step with the phrasebook."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hybridnorm import arguments
from hybridnorm.engine.loading import installed_languages, load_engine
from hybridnorm.errors import UserError
from hybridnorm.languages import DEFAULT_LANGUAGE, code_of, language_of
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.normalizer import AUTO, Normalizer
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import EntriesByLanguage, Entry
from hybridnorm.phrasebook.load import load_phrases

# Seconds that a request waits for changed entries, before it goes on with the earlier ones.
PATIENCE = 0.5


class _State(NamedTuple):
    """The entries of one revision of the phrasebook, and the normalizers made from them."""

    revision: int | None
    entries: EntriesByLanguage
    normalizers: dict[tuple[str, str], Normalizer]


class Normalizers:
    def __init__(
        self,
        book: Phrasebook,
        lang: str | None = None,
        style: str = "minimal",
        keep: Any = (),
        phrases: Any = None,
        vocabulary: Any = None,
        model: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        """Takes the arguments of `Normalizer`. `lang` and `style` are for requests without any."""
        # A broken option, installation or phrasebook shows at the start, not at the first request.
        own = Normalizer(None if lang == AUTO else lang, model=model).lang if model else None
        self._models = dict.fromkeys([own, AUTO], Path(model).resolve()) if model else {}
        codes = [*installed_languages(), own] if own else installed_languages()
        self.languages = {code: language_of(code) for code in codes}
        self.lang = code_of(lang or own or DEFAULT_LANGUAGE, self.languages)
        self.style = style
        # A trained model joins the others in detection only if the operator asks for that.
        self.choices = [*self.languages] if own and lang != AUTO else [*self.languages, AUTO]
        # The page detects the language of each message unless the operator chose one.
        self.page_lang = self.lang if lang or own else AUTO
        self._book = book
        # Read once: an iterator would be used up, and a file may be gone by the next change.
        self._options: dict[str, Any] = options | {
            "keep": list(keep) if isinstance(keep, Iterator) else keep,
            "vocabulary": arguments.terms(vocabulary, self.lang),
        }
        self._configured = self._load_configured(phrases)
        self._state = _State(None, EntriesByLanguage(), {})
        self._reading, self._making, self._checking = (threading.Lock() for _ in range(3))
        self._reader = threading.Thread()
        self._checked: tuple[int, int] | None = None
        self._problem = ""
        self._read()
        self.get(self.lang, self.style)

    def get(self, lang: str, style: str) -> Normalizer:
        """One that has the phrasebook's current entries, whichever process changed them."""
        if lang not in self.choices:
            lang = self.check_language(lang)
        self._follow()
        state, key = self._state, (lang, style)
        if key not in state.normalizers:
            with self._making:
                if key not in state.normalizers:
                    state.normalizers[key] = self._make(state.entries, lang, style)
        return state.normalizers[key]

    def check_language(self, tag: str) -> str:
        """The code of the served language that a tag names."""
        lang = code_of(tag, self.languages)
        if lang not in self.languages:
            choices = ", ".join(self.languages)
            raise UserError(f"unknown language {lang[:40]!r}: choose from {choices}")
        return lang

    def entry(self, lang: str, sms: str) -> Entry | None:
        """The one in force for a phrase: the phrasebook's, or else the configured one."""
        return self._book.entry(lang, sms) or self._configured.get(lang, {}).get(sms)

    def is_standard(self, lang: str, phrase: str) -> bool:
        """Whether each word is in the language's dictionary; False if the language is not here."""
        if lang not in self.languages:
            return False
        lexicon = load_engine(lang, self._models.get(lang)).model.lexicon
        return all(lexicon.get(word).standard == STANDARD for word in phrase.split())

    def catch_up(self) -> None:
        """Wait for the phrasebook's entries. While it is locked or broken, the last ones stay."""
        try:
            self._read()
            self._problem = ""
        except (UserError, OSError) as error:
            if str(error) != self._problem:
                logging.getLogger(__name__).warning("the earlier entries stay in force: %s", error)
            self._problem = str(error)

    def _follow(self) -> None:
        # Asking SQLite costs more than a message does, so ask only when the file has changed,
        # and once a second for file systems with a coarse clock.
        try:
            stamp = os.stat(self._book.path).st_mtime_ns, int(time.monotonic())
        except OSError:
            stamp = 0, 0
        if stamp == self._checked:
            return
        with self._checking:
            if stamp != self._checked and not self._reader.is_alive():
                self._reader = threading.Thread(target=self.catch_up, daemon=True)
                self._reader.start()
                self._reader.join(PATIENCE)
                self._checked = stamp

    def _read(self) -> None:
        with self._reading:
            old, revision = self._state, self._book.revision()
            if revision == old.revision:
                return
            entries = EntriesByLanguage((lang, self._entries(lang)) for lang in self.languages)
            changed = {lang for lang in entries if entries[lang] != old.entries.get(lang)}
            # Those in use are made again before the switch, so that no request waits for it.
            normalizers = old.normalizers.copy()
            for lang, style in normalizers:
                if lang in changed or lang == AUTO:
                    normalizers[lang, style] = self._make(entries, lang, style)
            self._state = _State(revision, entries, normalizers)

    def _entries(self, lang: str) -> list[Entry]:
        """The phrasebook's entry for a phrase beats the configured one."""
        in_book = {entry.sms: entry for entry in self._book.entries(lang)}
        return list((self._configured.get(lang, {}) | in_book).values())

    def _make(self, entries: EntriesByLanguage, lang: str, style: str) -> Normalizer:
        model = self._models.get(lang)
        return Normalizer(lang, style, phrases=entries, model=model, **self._options)

    def _load_configured(self, phrases: Any) -> dict[str, dict[str, Entry]]:
        # A copy of the served book's own entries would outlive their removal.
        is_path = isinstance(phrases, str | os.PathLike)
        if phrases is None or (is_path and Path(phrases).resolve() == self._book.path):
            return {}
        loaded, errors = {}, {}
        for lang in self.languages:
            try:
                loaded[lang] = {entry.sms: entry for entry in load_phrases(phrases, lang)}
            except UserError as error:
                # A table that names its language is refused for the others.
                errors[lang] = error
        if self.lang in errors or not loaded:
            raise errors.get(self.lang) or next(iter(errors.values()))
        return loaded
