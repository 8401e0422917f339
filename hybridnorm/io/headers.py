"""Matching the header of a table against the names that we look for."""

from collections.abc import Collection


def header_key(cell: str) -> str:
    """A column's name without what varies in typing: `# Full_Form:` gives `full form`."""
    return " ".join(cell.casefold().replace("_", " ").split()).strip("#: ")


def is_named(cell: str, names: Collection[str]) -> bool:
    """Whether the cell is one of these header keys, or its plural."""
    key = header_key(cell)
    return key in names or key.removesuffix("s") in names
