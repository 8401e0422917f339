"""What a run over a file did."""

from dataclasses import dataclass, field


@dataclass
class ColumnCounts:
    """A column that was read. A chat, subtitles or plain text count as one without a name."""

    name: str = ""
    sheet: str = ""
    messages: int = 0
    changed: int = 0

    def __str__(self) -> str:
        column = f"column {self.name!r}"
        return f"{column} of sheet {self.sheet!r}" if self.sheet else column


@dataclass
class Counts:
    messages: int = 0
    changed: int = 0
    # What the file was read as, in words: "a table", "a WhatsApp chat".
    format: str = field(default="", repr=False)
    columns: list[ColumnCounts] = field(default_factory=list, repr=False)
    # The sheets of a workbook that hold something, but no column of messages.
    skipped: list[str] = field(default_factory=list, repr=False)
    # How many messages stayed because lang="auto" found none of our languages in them.
    foreign: int = field(default=0, repr=False)
    # How many new cells got an apostrophe, which keeps a spreadsheet from running them.
    escaped: int = field(default=0, repr=False)

    @property
    def place(self) -> str:
        """Where the messages were, in words."""
        named = [str(column) for column in self.columns if column.name]
        return " and ".join(named) or self.format
