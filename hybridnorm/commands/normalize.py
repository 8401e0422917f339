"""hybridnorm normalize"""

import json
import sys

import click

from hybridnorm.commands.options import with_normalizer
from hybridnorm.normalizer import Normalizer


@click.command("normalize")
@click.argument("text", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the edits too, as a JSON line.")
@with_normalizer
def command(normalizer: Normalizer, text: tuple[str, ...], as_json: bool) -> None:
    """Normalise TEXT or, without it, each line of standard input."""
    # Line ends, and bytes that are not UTF-8, come out as they went in.
    for stream in (sys.stdin, sys.stdout):
        stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")  # type: ignore[union-attr]
    for line in [" ".join(text) + "\n"] if text else sys.stdin:
        message = line.rstrip("\r\n")
        result = normalizer.explain(message)
        if as_json:
            print(json.dumps(result.to_dict()), flush=True)
        else:
            print(result.text, end=line[len(message) :], flush=True)
