from hybridnorm.text.letters import LetterModel

# A made-up language in which an ending takes the accent of its stem.
WORDS = [a + v + b + "l" + v + "r" for a in "bdgkm" for b in "nst" for v in "oö"]
WORDS += ["pön", "zon"]


def test_accents_agree_across_a_word_that_no_list_has():
    letters = LetterModel(WORDS)
    assert letters.spellings("ponlor")[0] == "pönlör"
    assert letters.spellings("zonlor")[0] == "zonlor"


def test_a_typed_accent_stays():
    assert all("zö" in text for text in LetterModel(WORDS).spellings("zönlor"))


def test_a_word_like_the_others_is_likelier():
    letters = LetterModel(WORDS)
    assert (
        letters.log_chance("zonlor") > letters.log_chance("zonlör") > letters.log_chance("rlnqzo")
    )
