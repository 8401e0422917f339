"""Signing in to the review page, and out of it.

A sign-in is a signed cookie, which every worker accepts. Signing out leaves an empty file, named
by the sign-in's token, in a folder beside the phrasebook. Every worker sees it there, also after
a restart and while the phrasebook is locked.
"""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from flask import Flask, Request, abort, current_app, render_template, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask.typing import ResponseReturnValue

from hybridnorm.errors import UserError
from hybridnorm.server.service import service

# The secret also signs the cookie, so it must be too long to guess; a limit on tries would not do.
SHORTEST_SECRET = 16
HOURS = 12


class _Cookie(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # Setting up the signer would add a tenth to the time of each request to the API.
        return super().open_session(app, request) if request.path.startswith("/review") else None

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def install(app: Flask, secret: str | None) -> None:
    if secret and len(secret) < SHORTEST_SECRET:
        raise UserError(f"HYBRIDNORM_SECRET must have at least {SHORTEST_SECRET} characters")
    app.secret_key = secret or None
    app.session_interface = _Cookie()
    app.config.update(SESSION_COOKIE_NAME="hybridnorm", SESSION_COOKIE_SAMESITE="Strict")


def require_sign_in() -> ResponseReturnValue | None:
    if not current_app.secret_key:
        abort(403, "the review page is closed; start the server with HYBRIDNORM_SECRET to open it")
    if request.endpoint == "review.sign_in":
        return None
    if not _is_signed_in():
        if request.method == "POST":
            return render_template("sign_in.html", error="sign in, and then try that again"), 403
        return render_template("sign_in.html")
    if request.method == "POST" and not _same(request.form.get("token", ""), session["token"]):
        abort(403, "this form is out of date; load the review page again")
    return None


def start(secret: str) -> bool:
    """Returns whether the secret was right."""
    if not _same(secret, current_app.secret_key):
        return False
    # A browser that signs in twice stays one sign-in, which one sign-out ends.
    if not _is_signed_in():
        session.clear()
        session.update(token=secrets.token_hex(), until=time.time() + HOURS * 3600)
    return True


def end() -> None:
    """Raises OSError if it cannot be recorded; the browser is signed out even so."""
    folder, token = _signed_out(), session["token"]
    session.clear()
    folder.mkdir(exist_ok=True)
    (folder / token).touch()
    for mark in folder.iterdir():
        with suppress(OSError):  # another worker may be tidying too
            if mark.stat().st_mtime < time.time() - 2 * HOURS * 3600:
                mark.unlink()


def _is_signed_in() -> bool:
    # The end is a fixed time: Flask's own limit would start again whenever the cookie changes.
    if session.get("until", 0) < time.time():
        return False
    return not (_signed_out() / session["token"]).exists()


def _signed_out() -> Path:
    return Path(f"{service().book.path}-signed-out")


def _same(given: str, expected: object) -> bool:
    return secrets.compare_digest(given.encode(), str(expected).encode())
