"""hybridnorm normalize"""

import json
import re
import sys
from collections.abc import Iterable

import click

from hybridnorm.cli.options import with_normalizer
from hybridnorm.errors import UserError
from hybridnorm.normalizer import Normalizer
from hybridnorm.text.edits import Result

# Undecoded bytes, and the zeros of UTF-16. They cut words into pieces that look like texting.
OTHER_ENCODING = re.compile("[\0\udc80-\udcff]")


@click.command("normalize")
@click.argument("text", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the edits too, as a JSON line.")
@with_normalizer
def command(normalizer: Normalizer, text: tuple[str, ...], as_json: bool) -> None:
    """Normalise TEXT or, without it or for -, each line of standard input."""
    first_unread = 0
    for number, line in enumerate(input_lines(text), 1):
        message = line.rstrip("\r\n")
        if OTHER_ENCODING.search(message):
            result, first_unread = Result(message, [], []), first_unread or number
        else:
            result = normalizer.explain(message)
        if as_json:
            print(json.dumps(result.to_dict()), flush=True)
        else:
            print(result.text, end=line[len(message) :], flush=True)
    if first_unread:
        raise UserError(
            f"line {first_unread} is not UTF-8 text, and every such line was copied unchanged; "
            "`hybridnorm file` reads other encodings"
        )


def input_lines(text: tuple[str, ...]) -> Iterable[str]:
    """The arguments as one line, or the lines of standard input. Also sets the output to UTF-8."""
    is_piped = text in ((), ("-",))
    # Line ends, and bytes that are not UTF-8, come out as they went in.
    for stream in (sys.stdin, sys.stdout) if is_piped else (sys.stdout,):
        stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")  # type: ignore[union-attr]
    return sys.stdin if is_piped else [" ".join(text) + "\n"]
