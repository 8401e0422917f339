"""The running text of help pages in HTML or Markdown."""

from html.parser import HTMLParser
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text

_MARKDOWN = (".md", ".markdown")
PAGE_SUFFIXES = (*_MARKDOWN, ".html", ".htm")
_NOT_PROSE = {"script", "style", "template", "svg", "pre", "code"}
# These may stand inside a sentence, or even a word. Any other tag ends a paragraph.
_INLINE = {"a", "abbr", "b", "code", "em", "font", "i", "mark", "span", "strong", "u", "wbr"}


def read_paragraphs(path: Path, lang: str | None = None) -> list[str]:
    """Each paragraph, heading, item and cell of a page, without markup, links' targets or code."""
    if not path.is_file():
        raise UserError(f"there is no file {path}")
    html = read_text(path, lang)
    if path.suffix.lower() in _MARKDOWN:
        from markdown_it import MarkdownIt

        html = MarkdownIt().enable("table").render(html)
    parser = _Paragraphs()
    parser.feed(html)
    parser.close()
    paragraphs = (" ".join("".join(parts).split()) for parts in parser.paragraphs)
    return [paragraph for paragraph in paragraphs if paragraph]


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[list[str]] = [[]]
        self._skipped_until: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _NOT_PROSE and not self._skipped_until:
            self._skipped_until = tag
        if tag not in _INLINE:
            self.paragraphs.append([])

    def handle_endtag(self, tag: str) -> None:
        if tag == self._skipped_until:
            self._skipped_until = None
        if tag not in _INLINE:
            self.paragraphs.append([])

    def handle_data(self, data: str) -> None:
        if not self._skipped_until:
            self.paragraphs[-1].append(data)
