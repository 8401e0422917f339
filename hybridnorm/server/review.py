"""The operator's page for approving, rejecting and undoing suggestions."""

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from hybridnorm.server import sessions
from hybridnorm.server.service import service

routes = Blueprint("review", __name__, url_prefix="/review")
routes.before_request(sessions.require_sign_in)


@routes.get("")
def queue() -> str:
    lists = {s: service().book.suggestions(s) for s in ("pending", "approved", "rejected")}
    return render_template("review.html", **lists)


@routes.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    if not sessions.start(request.form.get("secret", "")):
        return render_template("sign_in.html", error="that is not the secret"), 403
    return redirect(url_for(".queue"), 303)


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    try:
        sessions.end()
    except OSError as error:
        current_app.logger.error("%s", error)
        problem = (
            "this browser is signed out, but the server could not record it, so a copy of the "
            f"sign-in would work for up to {sessions.HOURS} hours; change the secret to end it"
        )
        return render_template("sign_in.html", error=problem), 503
    return redirect(url_for(".queue"), 303)


@routes.post("/<int(max=9007199254740991):number>/<any(approve, reject, undo):action>")
def decide(number: int, action: str) -> ResponseReturnValue:
    book = service().book
    if action == "undo":
        book.undo(number)
    else:
        (book.approve if action == "approve" else book.reject)(number, by="review page")
    return redirect(url_for(".queue"), 303)
