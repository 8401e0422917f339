"""Finding out which paths a JSON file has, what they hold, and which hold the messages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from hybridnorm.files import columns
from hybridnorm.files.json.strings import Path
from hybridnorm.io.headers import header_key

_BATCH = 2000  # values
_MOST_PATHS = 2000
_SAMPLE = 200
_DEEPEST_IDS = 4


class Survey:
    """Reads each (path, text) of a file until the messages have turned up."""

    def __init__(self, values: Iterator[tuple[Path, str]], wanted: Sequence[str]) -> None:
        self._wanted = wanted
        # The depth and name of each object whose keys are ids, which is a list in all but form.
        self._keyed: set[tuple[int, str]] = set()
        # The names of what lies in a list or under an id.
        self._listed: set[str] = set()
        found: dict[str, tuple[str, list[str]]] = {}
        while batch := [(path, text[:500]) for path, text in islice(values, _BATCH)]:
            self._find_ids([path for path, _ in batch])
            for path, text in batch:
                name = self.name(path)
                if header_key(name) in found or len(found) < _MOST_PATHS:
                    found.setdefault(header_key(name), (name, []))[1].append(text)
                    if len(path) > name.count(".") + 1:
                        self._listed.add(name)
            for _, texts in found.values():
                del texts[_SAMPLE:]
            names = list(self._listed)
            if columns.named(names, wanted) and all(columns.matching(names, w) for w in wanted):
                path, _ = batch[-1]
                if len(path) != 2 or isinstance(path[0], int):  # else pandas has more columns
                    break
        self.texts = dict(found.values())

    def name(self, path: Path) -> str:
        """The keys of a path with dots between them. List positions and ids are no part of it."""
        name = ""
        for depth, key in enumerate(path):
            if isinstance(key, str) and not key.isdecimal() and (depth, name) not in self._keyed:
                name = f"{name}.{key}" if name else key
        return name

    def choose(self) -> list[str]:
        """The names of the paths that hold the messages."""
        samples = [columns.sample(name, texts) for name, texts in self.texts.items()]
        if not self._wanted:
            named = [s for s in samples if s.words and columns.is_usual(s.name)]
            words = {s.name: s.words * len(self.texts[s.name]) for s in named}
            # What is in no list describes the file, and what lies deeper is a message's detail.
            most = max((words[name] for name in self._listed & words.keys()), default=0)
            own = [name for name in words if name in self._listed or words[name] > most]
            depth = min((name.count(".") for name in own), default=0)
            best = [name for name in own if name.count(".") == depth]
            samples = [
                s for s in samples if s.name in best or not (best and columns.is_usual(s.name))
            ]
        return [samples[i].name for i in columns.select(samples, self._wanted)]

    def _find_ids(self, paths: list[Path]) -> None:
        for depth in range(_DEEPEST_IDS):
            # For each object outside lists: its keys, and the last key of each path through them.
            objects: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
            for path in paths:
                if len(path) > depth and all(isinstance(key, str) for key in path[: depth + 1]):
                    ending = str(path[-1]) if len(path) > depth + 1 else ""
                    objects[self.name(path[:depth])][str(path[depth])].append(ending)
            self._keyed.update((depth, name) for name in objects if self._are_ids(objects[name]))

    def _are_ids(self, keys: dict[str, list[str]]) -> bool:
        parts = [part for name in self._wanted for part in name.split(".")]
        if columns.named(list(keys), parts):
            return False
        coded = [key for key in keys if any(map(str.isdigit, key)) and keys[key].count("") < 2]
        with_message = [key for key in keys if columns.named(keys[key], parts[-1:])]
        return len(coded) > len(keys) / 2 or len(with_message) > max(len(keys) / 2, 2)
