"""The command line: finds the command, and turns a user's mistake into a plain message."""

import signal
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import click

from hybridnorm import UserError, __version__
from hybridnorm.errors import missing_extra

COMMANDS = (
    "normalize",
    "explain",
    "file",
    "report",
    "vocabulary",
    "serve",
    "phrases",
    "train",
    "evaluate",
)


def _stop_like_ctrl_c(context: click.Context) -> None:
    """`kill` and a closed terminal unwind the command, which removes its unfinished files."""
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # A signal that the caller ignores or handles, as `nohup` does, is left to the caller.
    stops = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]

    def interrupt(*_: object) -> None:
        for stop in stops:  # a terminal and its shell both hang up, and the second would cut in
            signal.signal(stop, signal.SIG_IGN)
        raise KeyboardInterrupt

    with suppress(ValueError):  # Python lets only the main thread handle signals
        for stop in stops:
            context.call_on_close(partial(signal.signal, stop, signal.signal(stop, interrupt)))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        # Imported on demand, so that `normalize` does not pay for Flask or nltk.
        return import_module(f"hybridnorm.cli.{name}").command if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        _stop_like_ctrl_c(ctx)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except ModuleNotFoundError as error:
            if missing := missing_extra(error):
                raise click.ClickException(str(missing)) from error
            raise
        except (UserError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands, name="hybridnorm", context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="hybridnorm")
def main() -> None:
    """Turn SMS and chat language into standard text."""
