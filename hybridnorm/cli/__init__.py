"""The command line: finds the command, and turns a user's mistake into a plain message."""

from importlib import import_module
from typing import Any

import click

from hybridnorm import UserError, __version__

COMMANDS = ("normalize", "file", "serve", "phrases", "train", "evaluate")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        # Imported on demand, so that `normalize` does not pay for Flask or nltk.
        return import_module(f"hybridnorm.cli.{name}").command if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (UserError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, name="hybridnorm")
@click.version_option(__version__, prog_name="hybridnorm")
def main() -> None:
    """Turn SMS and chat language into standard text."""
