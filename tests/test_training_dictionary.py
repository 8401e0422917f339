"""`train --dictionary`, with tiny Hunspell dictionaries."""

import pytest
from optional import require
from test_training import WORDS, train, write_tokens

from hybridnorm import Normalizer
from hybridnorm.languages import language_of
from hybridnorm.model.lexicon import RARE, STANDARD
from hybridnorm.training import dictionary

require(program="hunspell")


def write_dictionary(stem, entries, encoding="UTF-8"):
    stem.parent.mkdir(exist_ok=True)
    stem.with_suffix(".aff").write_text(f"SET {encoding}\nSFX S Y 1\nSFX S 0 s .\n")
    stem.with_suffix(".dic").write_text("\n".join([str(len(entries)), *entries, ""]), encoding)
    return stem


def test_a_word_that_only_the_dictionary_has_is_kept_and_proposed(tmp_path):
    stem = write_dictionary(tmp_path / "zz", [*WORDS, "quarentila", "kelos"])
    result = train(write_tokens(tmp_path / "a.norm"), "--dictionary", stem, out=tmp_path / "model")
    assert result.exit_code == 0, result.output
    normalizer = Normalizer(model=tmp_path / "model")
    assert normalizer.normalize("kelos kelo") == "kelos quelo"
    assert normalizer.suggest("karentila")[0].text == "quarentila"


@pytest.mark.parametrize("name", ["zz_ZZ", "all/zz_ZZ", "all/zz_ZZ.dic", "all/zz_ZZ.aff"])
def test_it_is_named_or_given_by_either_file(tmp_path, monkeypatch, name):
    stem = write_dictionary(tmp_path.resolve() / "all" / "zz_ZZ", WORDS)
    monkeypatch.setattr(dictionary, "_HUNSPELL", stem.parent)
    monkeypatch.chdir(tmp_path)
    assert dictionary.hunspell_files(name, language_of("zz"))[0] == stem.with_suffix(".dic")


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO8859-1", "ISO8859-15"])
def test_its_words_are_read_in_its_own_encoding(tmp_path, encoding):
    stem = write_dictionary(tmp_path / "a,b" / "zz", ["café/S", "huis\tpo:noun", "Rémi"], encoding)
    language = language_of("zz")._replace(dictionary=str(stem))
    assert dictionary.standard_words(language, ["cafés", "cafe", "şey"]) == {
        "café": STANDARD,
        "cafés": STANDARD,
        "huis": STANDARD,
        "Rémi": RARE,
    }


@pytest.mark.parametrize(
    "ending, content, cause",
    [
        (".dic", None, "no Hunspell dictionary"),
        (".aff", None, "no Hunspell dictionary"),
        (".dic", "", "finds no word"),
        (".aff", "SET NO-SUCH\n", "unknown encoding"),
    ],
)
def test_a_dictionary_that_cannot_be_used_says_why(tmp_path, ending, content, cause):
    path = write_dictionary(tmp_path / "zz", WORDS).with_suffix(ending)
    path.unlink()
    if content is not None:
        path.write_text(content)
    result = train(write_tokens(tmp_path / "a.norm"), "--dictionary", path, out=tmp_path / "model")
    assert result.exit_code != 0 and cause in result.output
    assert not (tmp_path / "model").exists()
