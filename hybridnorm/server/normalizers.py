"""The server's normalizers: one for each language and style, kept in step with the phrasebook."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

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


class Normalizers:
    def __init__(
        self, book: Phrasebook, lang: str | None = None, style: str = "minimal", **options: Any
    ) -> None:
        """Takes the arguments of `Normalizer`. `lang` and `style` are for requests without any."""
        model = options.pop("model", None)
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
        self._book, self._options = book, options
        # Read once: an iterator would be used up, and a file may be gone by the next change.
        if isinstance(options.get("keep"), Iterator):
            options["keep"] = list(options["keep"])
        options["vocabulary"] = arguments.terms(options.get("vocabulary"), self.lang)
        self._configured = self._load_configured(options.pop("phrases", None))
        self._revision, self._entries = -1, EntriesByLanguage()
        self._made: dict[tuple[str, str], Normalizer] = {}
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
        if (lang, style) not in self._made:
            with self._making:
                if (lang, style) not in self._made:
                    self._make(lang, style)
        return self._made[lang, style]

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
            if (revision := self._book.revision()) == self._revision:
                return
            old, new = self._entries, EntriesByLanguage()
            for lang in self.languages:
                # The phrasebook's entry for a phrase beats the configured one.
                in_book = {entry.sms: entry for entry in self._book.entries(lang)}
                new[lang] = list((self._configured.get(lang, {}) | in_book).values())
            with self._making:
                self._entries = new
                # Each one in use serves until its successor is made, so that no request waits.
                for lang, style in self._made:
                    if lang == AUTO or new[lang] != old[lang]:
                        self._make(lang, style)
            self._revision = revision

    def _make(self, lang: str, style: str) -> None:
        self._made[lang, style] = Normalizer(
            lang, style, phrases=self._entries, model=self._models.get(lang), **self._options
        )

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
