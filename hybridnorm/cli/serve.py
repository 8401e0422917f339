"""hybridnorm serve"""

import logging

import click
from waitress import create_server

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.book import DEFAULT_PATH
from hybridnorm.server import create_app
from hybridnorm.server.service import LARGEST_UPLOAD, SUGGESTIONS_PER_HOUR


@click.command("serve", context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets other machines connect.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@click.option("--db", metavar="PATH", default=str(DEFAULT_PATH), help="The phrasebook.")
@click.option("--proxies", type=click.IntRange(0), default=0, help="Reverse proxies in front.")
@click.option(
    "--suggestions-per-hour", type=click.IntRange(0), default=SUGGESTIONS_PER_HOUR, help="A client."
)
def command(host: str, port: int, db: str, proxies: int, suggestions_per_hour: int) -> None:
    """Serve the web page and the JSON API.

    Set HYBRIDNORM_SECRET to open the page at /review, where suggestions are approved.
    """
    app = create_app(db, proxies=proxies, suggestions_per_hour=suggestions_per_hour)
    # Waitress warns whenever a request waits for a thread, which is normal under load.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            ident="hybridnorm",
            clear_untrusted_proxy_headers=not proxies,
            # Waitress reads a whole body before the app can refuse it with a proper message.
            max_request_body_size=10 * LARGEST_UPLOAD,
        )
    except (OSError, ValueError) as error:
        raise UserError(f"cannot listen on {host}, port {port}: {error}") from None
    several = getattr(server, "effective_listen", None)
    for name, number in several or [(server.effective_host, server.effective_port)]:
        click.echo(f"Serving on http://{f'[{name}]' if ':' in name else name}:{number}")
    server.run()
