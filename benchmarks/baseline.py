"""What people write today: a table of the commonest replacements, then SymSpell."""

import json
import re
import sys
from importlib.resources import files

from symspellpy import SymSpell, Verbosity

TOKEN = re.compile(r"[@#]\w+|https?://\S+|[\w']+")


class Baseline:
    def __init__(self, table_path):
        with open(table_path, encoding="utf-8") as table:
            self.table = json.load(table)
        self.symspell = SymSpell(max_dictionary_edit_distance=2)
        words = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
        self.symspell.load_dictionary(str(words), 0, 1)
        self.known = self.symspell.words

    def normalize(self, text):
        return TOKEN.sub(self.replace, text)

    def replace(self, match):
        token = match[0]
        word = token.lower()
        if word in self.table:
            return self.table[word]
        if word in self.known or word[0] in "@#" or "://" in word or word.isdigit():
            return token
        found = self.symspell.lookup(word, Verbosity.TOP, max_edit_distance=2)
        return found[0].term if found else token


if __name__ == "__main__":
    print(Baseline(sys.argv[1]).normalize(sys.argv[2]))
