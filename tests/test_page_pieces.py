"""How the page without JavaScript cuts up a translation."""

from hybridnorm.server.pieces import distinct_glosses, to_pieces
from hybridnorm.text.edits import Edit, Gloss, Result


def test_slang_is_marked_across_edits_and_plain_text():
    edits = [Edit(0, 2, "no", "No", "prose", 1.0), Edit(9, 9, "", ".", "prose", 1.0)]
    result = Result("No cap 😀!.", edits, [], "en", [Gloss(0, 6, "no cap", "honestly")])
    assert to_pieces("no cap 😀!", result) == [
        ("No", "prose", True),
        (" cap", "", True),
        (" 😀!", "", False),
        (".", "prose", False),
    ]


def test_a_term_is_listed_once_for_each_meaning():
    uses = [Gloss(0, 3, "Cap", "a lie"), Gloss(4, 7, "cap", "a lie"), Gloss(8, 11, "cap", "to lie")]
    assert distinct_glosses(Result("Cap cap cap", [], [], "en", uses)) == [uses[0], uses[2]]
