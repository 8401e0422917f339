"""The API's OpenAPI description, from which tools make clients and reference pages."""

from typing import Any

from hybridnorm import __version__
from hybridnorm.normalizer import STYLES
from hybridnorm.phrasebook.entries import LONGEST_PHRASE, LONGEST_SIDE
from hybridnorm.server.normalizers import Normalizers
from hybridnorm.server.service import LARGEST_BODY, MOST_CHARACTERS, MOST_TEXTS
from hybridnorm.text.edits import TOPICS

Json = dict[str, Any]


def describe(normalizers: Normalizers, address: str) -> Json:
    """Of a server with these languages and defaults, at this address."""
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "hybridnorm",
            "summary": "Turns SMS and chat language into standard text.",
            "version": __version__,
        },
        "servers": [{"url": address}],
        "paths": _paths(),
        "components": {"schemas": _requests(normalizers) | _answers()},
    }


def _paths() -> Json:
    refusals = {
        "400": _body("The request is wrong, or past a limit.", "Error"),
        "403": _body("It came from another site, or under an unknown host name.", "Error"),
        "413": _body(f"The body has more than {LARGEST_BODY:,} bytes.", "Error"),
        "429": _body("There are too many such requests; see the Retry-After header.", "Error"),
    }
    normalize = {
        "operationId": "normalize",
        "summary": "Normalise a message, or a list of them.",
        "requestBody": _body("What to normalise.", "Message", "Messages") | {"required": True},
        "responses": {"200": _body("The result, or the list.", "Result", "Results"), **refusals},
    }
    suggest = {
        "operationId": "suggest",
        "summary": "Suggest a correction, which applies once it is approved.",
        "requestBody": _body("The correction.", "Suggestion") | {"required": True},
        "responses": {
            "200": _body("It is in use already, or was rejected.", "Receipt"),
            "202": _body("It waits for review.", "Receipt"),
            **refusals,
            "503": _body("The phrasebook is locked, read-only or full.", "Error"),
        },
    }
    health = {
        "operationId": "health",
        "summary": "See whether the server answers.",
        "responses": {"200": _body("It does.", "Health")},
    }
    return {
        "/api/normalize": {"post": normalize},
        "/api/suggest": {"post": suggest},
        "/health": {"get": health},
    }


def _requests(normalizers: Normalizers) -> Json:
    codes = list(normalizers.languages)
    tags = {"pattern": f"^({'|'.join(codes)}|{'|'.join(codes).upper()})([-_.@].*)?$"}
    choices = [{"enum": normalizers.choices}, tags]
    about_style = "minimal replaces non-standard words only; prose also mends capitals and stops."
    options = {
        "lang": _field("string", "A code or locale tag.", anyOf=choices, default=normalizers.lang),
        "style": _field("string", about_style, enum=list(STYLES), default=normalizers.style),
        "doubts": _field("boolean", "Also list the words left alone in doubt.", default=False),
    }
    text = _field("string", "A message.", maxLength=MOST_CHARACTERS, examples=["wt did u sy"])
    about_texts = f"Messages of at most {MOST_CHARACTERS:,} characters together."
    texts = _field("array", about_texts, items={"type": "string"}, maxItems=MOST_TEXTS)
    about_sms = f"The phrase as it was typed, of at most {LONGEST_PHRASE} words and marks."
    about_standard = "What it should become; empty to leave it alone."
    correction = {
        "sms": _field("string", about_sms, minLength=1, maxLength=LONGEST_SIDE, examples=["cx"]),
        "standard": _field("string", about_standard, maxLength=LONGEST_SIDE, examples=["customer"]),
    }
    about_lang = "By default the server's language, unless that is auto."
    lang = _field("string", about_lang, anyOf=[{"enum": codes}, tags])
    return {
        "Message": _object({"text": text}, options),
        "Messages": _object({"texts": texts}, options),
        "Suggestion": _object(correction, {"lang": lang}),
    }


def _answers() -> Json:
    span = {
        "start": _field("integer", "Where it starts in the input, in code points."),
        "end": _field("integer", "Where it ends; that code point is not part of it."),
        "original": _field("string", "What was typed there."),
    }
    confidence = _field("number", "How sure it is, from 0 to 1.")
    edit = {
        **span,
        "replacement": _field("string", "What it became."),
        "stage": _field("string", "The step that made the change."),
        "confidence": confidence,
        "alternatives": _list("Other readings, best first.", "Alternative"),
    }
    result = {
        "text": _field("string", "The normalised text."),
        "edits": _list("The changes, in order.", "Edit"),
        "lang": _field(["string", "null"], "The language used; null if auto found none."),
        "glosses": _list("The slang in the message.", "Gloss"),
    }
    topic = _field("string", "What it is about; empty for everyday slang.", enum=[*TOPICS, ""])
    doubts = _list("If asked for: words left alone, with the guesses as alternatives.", "Edit")
    receipt = {
        "status": _field("string", "Where it stands.", enum=["queued", "approved", "rejected"]),
        "message": _field("string", "The same, to show to the person who sent it."),
    }
    health = {
        "status": _field("string", "Always ok."),
        "version": _field("string", "The release of hybridnorm."),
    }
    return {
        "Result": _object(result, {"doubts": doubts}),
        "Results": _object({"results": _list("One for each message, in order.", "Result")}),
        "Edit": _object(edit),
        "Alternative": _object({"text": _field("string", "A reading."), "confidence": confidence}),
        "Gloss": _object({**span, "meaning": _field("string", "What it means."), "topic": topic}),
        "Receipt": _object(receipt),
        "Health": _object(health),
        "Error": _object({"error": _field("string", "The cause, in plain words.")}),
    }


def _body(description: str, *names: str) -> Json:
    schemas = [_reference(name) for name in names]
    schema = schemas[0] if len(schemas) == 1 else {"oneOf": schemas}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _object(required: Json, optional: Json | None = None) -> Json:
    return {
        "type": "object",
        "properties": required | (optional or {}),
        "required": list(required),
        "additionalProperties": False,
    }


def _field(kind: str | list[str], description: str, **more: Any) -> Json:
    return {"type": kind, "description": description, **more}


def _list(description: str, name: str) -> Json:
    return _field("array", description, items=_reference(name))


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}
