"""The layout of the two networks' weights, which the model folder's format fixes."""

from hybridnorm.model.bigrams import CLASSES, TOPICS

# The groups of features of a reading, in order; the log of its prior comes after them.
WORD_WIDTH, READING_WIDTH, PAIR_WIDTH = 32, 14, 37
WIDTH = WORD_WIDTH + READING_WIDTH + PAIR_WIDTH + 1
# What the ranker also sees: the message, and how a reading goes with the word on each side.
SITUATION_WIDTH, BIGRAM_WIDTH = 39, 12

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
