"""The layout of the two networks' weights, which the model folder's format fixes."""

from hybridnorm.model.bigrams import CLASSES, TOPICS

# The groups of features of a reading, in order; the log of its prior comes after them.
WORD_WIDTH, READING_WIDTH, PAIR_WIDTH = 32, 14, 41
WIDTH = WORD_WIDTH + READING_WIDTH + PAIR_WIDTH + 1
# The places of three features that are 0 or 1, which say what kind of reading it is.
FLAGS = {"as_typed": WORD_WIDTH + READING_WIDTH, "term": WIDTH - 6, "confusion": WIDTH - 5}
# How a reading goes with the word before it and the word after.
BIGRAM_WIDTH = 12

# What a word tells of the message that it is in. Its chance of a change is in percent.
SIGNS = ("change", "unknown", "foreign", "noisy", "code", "letter", "title", "upper")
# The columns of neighbouring words that the ranker sees, by their distance from the question.
NEIGHBOURS = (
    *((place, name) for place in (-1, 1) for name in ("change", "unknown", "foreign")),
    *((-2, "change"), (-2, "unit"), (-1, "numbered"), (-1, "unit"), (0, "plural")),
    *((1, "unit"), (1, "plural"), (1, "vowel"), (2, "plural"), (2, "change")),
)
# All that it sees of a question's surroundings, in the order in which `engine/ranker.py` gives it.
SITUATION = (
    *(f"{name} at {place}" for place, name in NEIGHBOURS),
    *(f"count of {name}" for name in SIGNS),
    *(f"share of {name}" for name in SIGNS),
    "no other change",
    *("opens", "capital inside", "capitals", "mixed case"),
    *("capital before", "capitals before", "capital after", "capitals after"),
    *("touches before", "touches after", "phrase", "repeated"),
    *("all lower", "all upper", "opening capital", "closing mark", "apostrophes", "commas"),
    *("ascii", "log size", "token length", "alone"),
    *(f"bigram {n} as typed" for n in range(BIGRAM_WIDTH)),
)

# The embeddings are one matrix, with a block of rows for each thing that has them.
SHAPE_ROOM = 96
_BLOCKS = {
    "class two before": CLASSES,
    "class before": CLASSES,
    "class after": CLASSES,
    "class two after": CLASSES,
    "class of the reading's first word": CLASSES,
    "class of the reading's last word": CLASSES,
    "class of the word": CLASSES,
    "shape two before": SHAPE_ROOM,
    "shape before": SHAPE_ROOM,
    "shape of the word": SHAPE_ROOM,
    "shape after": SHAPE_ROOM,
    "shape two after": SHAPE_ROOM,
    # A token that has no topic stands in these by its shape.
    "topic before": TOPICS + SHAPE_ROOM,
    "topic after": TOPICS + SHAPE_ROOM,
    "topic nearby": TOPICS + SHAPE_ROOM,
}
EMBEDDINGS = sum(_BLOCKS.values())
FIRST_ROW = {name: sum(list(_BLOCKS.values())[:n]) for n, name in enumerate(_BLOCKS)}
