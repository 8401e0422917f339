"""From a decision about one token to the edited text."""

import pytest

from hybridnorm.languages import language_of
from hybridnorm.text.changes import Change, to_edits
from hybridnorm.text.edits import apply
from hybridnorm.text.tokens import Tokenizer


@pytest.mark.parametrize(
    ("text", "reading", "expected"),
    [
        ("npr ovo", "npr.", "npr. ovo"),
        ("npr. ovo", "npr.", "npr. ovo"),
        ("puo' darsi", "può", "può darsi"),
        ("İcin geldi", "için", "İçin geldi"),
        ("İCİN GELDİ", "için", "İÇİN GELDİ"),
        ("Itss ok", "it's", "It's ok"),
    ],
)
def test_the_first_word_is_replaced_with_its_marks_and_capitals(text, reading, expected):
    language = language_of("zz")
    changes = [Change(0, 1, reading, "suggestion", 0.9)]
    edits, _ = to_edits(Tokenizer(language)(text), changes, language)
    assert apply(text, edits) == expected
