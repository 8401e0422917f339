"""The operator's page for approving, rejecting and undoing suggestions."""

import secrets
from datetime import timedelta

from flask import (
    Blueprint,
    Flask,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue

from hybridnorm.errors import UserError
from hybridnorm.server.service import service

# The secret also signs the cookie, so it must be too long to guess; a limit on tries would not do.
SHORTEST_SECRET = 16

routes = Blueprint("review", __name__, url_prefix="/review")


class _Cookie(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def install(app: Flask, secret: str | None) -> None:
    if secret and len(secret) < SHORTEST_SECRET:
        raise UserError(f"HYBRIDNORM_SECRET must have at least {SHORTEST_SECRET} characters")
    app.secret_key = secret or None
    app.session_interface = _Cookie()
    app.config.update(
        SESSION_COOKIE_NAME="hybridnorm",
        SESSION_COOKIE_SAMESITE="Strict",
        PERMANENT_SESSION_LIFETIME=timedelta(hours=12),
    )
    app.register_blueprint(routes)


def _same(given: str, expected: object) -> bool:
    return secrets.compare_digest(given.encode(), str(expected).encode())


@routes.before_request
def _guard() -> ResponseReturnValue | None:
    if not current_app.secret_key:
        abort(403, "the review page is closed; start the server with HYBRIDNORM_SECRET to open it")
    if request.endpoint == "review.sign_in":
        return None
    if "token" not in session:
        return render_template("sign_in.html"), 403 if request.method == "POST" else 200
    if request.method == "POST" and not _same(request.form.get("token", ""), session["token"]):
        abort(403, "this form is out of date; load the review page again")
    return None


@routes.get("")
def queue() -> str:
    lists = {s: service().book.suggestions(s) for s in ("pending", "approved", "rejected")}
    return render_template("review.html", **lists)


@routes.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    if not _same(request.form.get("secret", ""), current_app.secret_key):
        return render_template("sign_in.html", error="that is not the secret"), 403
    session["token"] = secrets.token_urlsafe()
    return redirect(url_for(".queue"), 303)


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".queue"), 303)


@routes.post("/<int(max=9007199254740991):number>/<any(approve, reject, undo):action>")
def decide(number: int, action: str) -> ResponseReturnValue:
    book = service().book
    if action == "undo":
        book.undo(number)
    else:
        (book.approve if action == "approve" else book.reject)(number, by="review page")
    return redirect(url_for(".queue"), 303)
