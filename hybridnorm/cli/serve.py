"""hybridnorm serve"""

import logging
import sys
from contextlib import suppress
from typing import Any

import click
from waitress import create_server

from hybridnorm.cli.options import PATH, with_normalizer_options
from hybridnorm.errors import UserError
from hybridnorm.phrasebook.book import DEFAULT_PATH
from hybridnorm.server import create_app
from hybridnorm.server.service import LARGEST_UPLOAD, SUGGESTIONS_PER_HOUR, THREADS

MOST_CONNECTIONS = 2_000
# Files that are open besides the connections: the models, the phrasebook, uploads.
_OTHER_FILES = 2_000


@click.command("serve", context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets other machines connect.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@click.option("--db", type=PATH, default=DEFAULT_PATH, help="The phrasebook.")
@click.option("--proxies", type=click.IntRange(0), default=0, help="Reverse proxies in front.")
@click.option(
    "--allow-host", "allowed_hosts", metavar="NAME", multiple=True, help="A name to answer to."
)
@click.option(
    "--suggestions-per-hour", type=click.IntRange(0), default=SUGGESTIONS_PER_HOUR, help="A client."
)
@with_normalizer_options
def command(options: dict[str, Any], host: str, port: int, **settings: Any) -> None:
    """Serve the web page and the JSON API.

    --lang and --style are for requests that give none. Set HYBRIDNORM_SECRET to open the
    phrasebook's page at /review, where suggestions are approved. --allow-host is repeatable.
    """
    app = create_app(**settings, **options)
    # Waitress warns whenever a request waits for a thread, which is normal under load.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # After each read or write, a short request waits this long for a long one to let it go on.
    sys.setswitchinterval(0.001)
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            ident="hybridnorm",
            # The app sees from this whether it listens on loopback.
            server_name=host,
            threads=THREADS,
            connection_limit=_connection_limit(),
            # select() takes only the first 1,024 open files.
            asyncore_use_poll=True,
            clear_untrusted_proxy_headers=not settings["proxies"],
            # Waitress reads a whole body before the app can refuse it with a proper message.
            max_request_body_size=10 * LARGEST_UPLOAD,
        )
    except (OSError, ValueError) as error:
        raise UserError(f"cannot listen on {host}, port {port}: {error}") from None
    several = getattr(server, "effective_listen", None)
    for name, number in several or [(server.effective_host, server.effective_port)]:
        click.echo(f"Serving on http://{f'[{name}]' if ':' in name else name}:{number}")
    server.run()


def _connection_limit() -> int:
    """Each connection is an open file, and a process starts with as few as 256 of those."""
    if sys.platform == "win32":
        return 510  # it has no poll(), and its select() takes 512 sockets
    import resource

    wanted = MOST_CONNECTIONS + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    with suppress(ValueError, OSError):
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return soft * MOST_CONNECTIONS // wanted
