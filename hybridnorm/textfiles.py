"""Reading the text files that people hand us."""

from pathlib import Path

from hybridnorm.errors import UserError


def read_text(path: Path) -> str:
    """A whole file, saved as UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    from charset_normalizer import from_bytes

    match = from_bytes(
        path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if match is None:
        raise UserError(f"{path} is not a text file in UTF-8, UTF-16 or Windows-1252")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
