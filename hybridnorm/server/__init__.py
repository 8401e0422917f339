"""The web page, the JSON API and the review page, as one WSGI application."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from hybridnorm.errors import UserError
from hybridnorm.paths import WEB
from hybridnorm.phrasebook.book import DEFAULT_PATH
from hybridnorm.server import api, guards, page, review, sessions
from hybridnorm.server.service import LARGEST_BODY, SUGGESTIONS_PER_HOUR, Service, refusal

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
]


def create_app(
    db: str | os.PathLike[str] = DEFAULT_PATH,
    secret: str | None = None,
    proxies: int = 0,
    suggestions_per_hour: int = SUGGESTIONS_PER_HOUR,
    allowed_hosts: Iterable[str] = (),
    **options: Any,
) -> Flask:
    """The application, for any WSGI server.

    db: the phrasebook, whose entries apply and where suggestions wait. Created when first needed.
    secret: opens the review page; by default the environment's HYBRIDNORM_SECRET.
    proxies: how many reverse proxies in front may be trusted to name the client.
    suggestions_per_hour: how many one client may send to one worker.
    allowed_hosts: the names that it answers to, besides localhost and addresses.
    options: those of `Normalizer`. `lang` and `style` are for requests that give none.
    """
    app = Flask(__name__, template_folder=WEB / "templates", static_folder=WEB / "static")
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_BODY, MAX_FORM_MEMORY_SIZE=LARGEST_BODY)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["hybridnorm"] = Service(Path(db).resolve(), suggestions_per_hour, options)
    app.register_blueprint(api.routes)
    app.register_blueprint(page.routes)
    app.register_blueprint(review.routes)
    sessions.install(app, secret or os.environ.get("HYBRIDNORM_SECRET"))
    if isinstance(allowed_hosts, str):
        raise TypeError("allowed_hosts must be a list of names")
    names = set(map(guards.host_name, allowed_hosts))
    app.before_request(partial(guards.refuse_other_hosts, names, behind_proxy=proxies > 0))
    app.before_request(guards.refuse_other_sites)
    app.before_request(guards.refuse_long_chunked_body)
    app.after_request(_add_headers)
    for kind in (HTTPException, UserError, OSError):
        app.register_error_handler(kind, _explain)
    if proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, proxies, proxies, proxies, x_prefix=proxies)  # type: ignore[method-assign]
    return app


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _explain(error: Exception) -> Response:
    """Name the cause: in JSON, unless a browser is loading a page."""
    status, message = refusal(error)
    message = {
        404: f"there is nothing at {request.path}",
        405: f"{request.path} does not take {request.method}",
        413: f"the request is larger than {(request.max_content_length or 0) / 1e6:g} MB",
    }.get(status, message)
    headers = error.get_headers() if isinstance(error, HTTPException) else []
    headers = [header for header in headers if header[0] != "Content-Type"]
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        return make_response(jsonify(error=message), status, headers)
    # The form comes back with what was typed in it, unless that was too large to read.
    if request.blueprint == "page" and status != 413:
        columns = getattr(error, "candidates", ())  # of an upload whose column is unclear
        return make_response(page.render(error=message, columns=columns), status, headers)
    return make_response(render_template("layout.html", error=message), status, headers)
