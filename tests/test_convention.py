"""Labels of several files, in a language whose dictionary does not settle what is standard."""

from hybridnorm.engine.loading import load_engine
from hybridnorm.training.convention import conform
from hybridnorm.training.labelled import unchanged


def conformed(*files):
    """Each file is one message, as `typed>label` or `kept` words with spaces between."""
    model, messages = load_engine("th").model, []
    for file in files:
        pairs = [word.split(">") for word in file.split()]
        labelled = unchanged(model.tokenizer(" ".join(pair[0] for pair in pairs)))
        assert len(labelled.keys) == len(pairs)
        labelled.labels[:] = [pair[-1] for pair in pairs]
        messages.append([labelled])
    return [message.labels for (message,) in conform(messages, model)]


def test_the_file_that_mends_most_has_the_last_word():
    thorough, careless = "เค้า>เขา ละ>แล้ว เพิ่ง", "เค้า เพิ่ง>พึ่ง มา จาก บ้าน"
    expected = [["เขา", "แล้ว", "เพิ่ง"], [None, None, "มา", "จาก", "บ้าน"]]
    assert conformed(thorough, careless) == expected
    assert conformed(careless, thorough) == expected[::-1]


def test_another_file_adds_the_misspellings_that_it_alone_has():
    assert conformed("เค้า>เขา", "ไม่ คัช>ครับ")[1] == ["ไม่", "ครับ"]


def test_keeping_a_stretched_word_is_an_oversight():
    assert conformed("สวยยยย มาก") == [[None, "มาก"]]
