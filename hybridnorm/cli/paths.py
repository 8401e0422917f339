"""Keeping the files that a command writes apart from those that it reads."""

from pathlib import Path

import click

from hybridnorm.io.output import check_outputs


def protect_inputs(*outputs: str) -> None:
    """Check the running command's parameters with these names against all its other paths.

    A parameter is a path if its type is `click.Path`, or its help calls it PATH, FILE or DIR.
    """
    context = click.get_current_context()
    written: list[Path] = []
    read: list[Path] = []
    for parameter in context.command.params:
        if isinstance(parameter.type, click.Path) or parameter.metavar in ("PATH", "FILE", "DIR"):
            given = context.params[parameter.name or ""]
            values = given if isinstance(given, tuple) else [given]
            paths = written if parameter.name in outputs else read
            paths.extend(Path(value) for value in values if value)
    check_outputs(written, read)
