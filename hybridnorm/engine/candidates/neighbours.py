"""Words used in the same way: embedding neighbours, word clusters and published pair lists.

Training works these out. A word's list is one string, such as `tomorrow:83:1|today:71:0`.
"""

from typing import NamedTuple

CLUSTER, MINED, LISTED = 1, 2, 4


class Neighbour(NamedTuple):
    # Cosine similarity in percent; 0 if the embeddings did not propose the word.
    similarity: int = 0
    # Which of CLUSTER, MINED and LISTED also vouch for it.
    sources: int = 0


Near = dict[str, Neighbour]


def pack(neighbours: Near) -> str:
    return "|".join(f"{word}:{n.similarity}:{n.sources}" for word, n in neighbours.items())


def unpack(packed: str) -> Near:
    if not packed:
        return {}
    rows = (row.split(":") for row in packed.split("|"))
    return {word: Neighbour(int(similarity), int(sources)) for word, similarity, sources in rows}


def listed(packed: str) -> list[str]:
    """The words that a list gives this one as a misspelling of."""
    return [word for word, neighbour in unpack(packed).items() if neighbour.sources & LISTED]
