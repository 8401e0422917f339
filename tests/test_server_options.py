"""The server takes the Normalizer's options, and its OpenAPI description tells the truth."""

import re
import shutil
from pathlib import Path

import pytest
from optional import require

from hybridnorm import Normalizer, UserError
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.server import create_app

MODEL = Path(__file__).parent / "fixtures" / "model-1.0"


@pytest.fixture
def book(tmp_path):
    return Phrasebook(tmp_path / "phrasebook.db")


def serving(book, **options):
    client = create_app(book.path, **options).test_client()
    return lambda text, **more: client.post("/api/normalize", json={"text": text, **more}).json


def test_the_configured_language_and_style_are_the_defaults(book):
    assert serving(book)("pls")["lang"] == "en"
    ask = serving(book, lang="fr", style="prose")
    assert ask("merci bcp")["text"] == "Merci beaucoup."
    assert ask("pls", lang="en", style="minimal")["text"] == "please"


def test_keep_and_threshold_hold_in_every_style_and_after_a_change(book):
    ask = serving(book, keep=iter(["pls"]), threshold=1)
    book.add("en", "zqx", "customer")
    for style in ("minimal", "prose"):
        library = Normalizer("en", style, ["pls"], book.path, threshold=1)
        text = "zqx pls chek the adress"
        assert ask(text, style=style, doubts=True) == library.explain(text).to_dict()
        assert " pls chek the adress" in ask(text, style=style)["text"]


def test_the_phrasebook_adds_to_the_configured_phrases_and_beats_them(book):
    ask = serving(book, phrases={"zqx": "customer", "qzj": "order"})
    book.add("en", "zqx", "client")
    assert ask("zqx qzj")["text"] == "client order"


def test_a_table_that_names_its_language_applies_only_there(book, tmp_path):
    (tmp_path / "ours.csv").write_text("sms,standard,lang\nzqx,customer,en\n")
    ask = serving(book, phrases=tmp_path / "ours.csv")
    assert [ask("zqx", lang=lang)["text"] for lang in ("en", "fr")] == ["customer", "zqx"]


def test_the_served_phrasebook_may_be_given_as_the_phrases_too(book):
    book.add("en", "zqx", "customer")
    ask = serving(book, phrases=str(book.path))
    book.remove(("en", "zqx"))
    assert ask("a zqx")["text"] == "a zqx"


def test_auto_applies_the_entries_of_each_messages_language(book):
    client = create_app(book.path, lang="auto", phrases={"qzj": "Klarna"}).test_client()
    texts = ["pls tell the zqx about qzj", "merci bcp pour le zqx de qzj", "Привет, как дела"]

    def answers():
        results = client.post("/api/normalize", json={"texts": texts}).json["results"]
        return [(result["lang"], result["text"]) for result in results]

    book.add("en", "zqx", "customer")
    assert answers()[1] == ("fr", "merci beaucoup pour le zqx de Klarna")
    book.add("fr", "zqx", "client")
    client.application.extensions["hybridnorm"].normalizers.catch_up()
    assert answers() == [
        ("en", "please tell the customer about Klarna"),
        ("fr", "merci beaucoup pour le client de Klarna"),
        (None, texts[2]),
    ]
    refused = client.post("/api/suggest", json={"sms": "a", "standard": "b"})
    assert 'give "lang"' in refused.json["error"]


def test_a_vocabulary_and_patterns_are_read_once_and_outlast_a_change(book, tmp_path):
    terms = tmp_path / "terms.txt"
    terms.write_text("metformin\n")
    ask = serving(book, vocabulary=terms, keep=[re.compile(r"pls \d+")])
    terms.unlink()
    book.add("en", "zqx", "customer")
    answer = ask("pls 4 zqx, pls take your metformen")
    assert answer["text"] == "pls 4 customer, please take your metformin"


def test_a_trained_model_is_served_with_its_phrasebook_beside_the_others(book, tmp_path):
    folder = shutil.copytree(MODEL, tmp_path / "model")
    lang = Normalizer(model=folder).lang
    book.add(lang, "zqx", "customer")
    client = create_app(book.path, model=folder).test_client()
    answer = client.post("/api/normalize", json={"text": "zqx pls", "doubts": True}).json
    assert answer == Normalizer(model=folder, phrases=book.path).explain("zqx pls").to_dict()
    assert (answer["lang"], answer["text"].split()[0]) == (lang, "customer")
    assert "beaucoup" in client.post("/api/normalize", json={"text": "bcp", "lang": "fr"}).text
    assert client.post("/api/normalize", json={"text": "pls", "lang": "auto"}).status_code == 400
    client.post("/api/suggest", json={"sms": "qzj", "standard": "order"})
    assert [row["lang"] for row in book.suggestions()] == [lang]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"lang": "xx"}, UserError),
        ({"style": "loud"}, UserError),
        ({"threshold": 2}, UserError),
        ({"phrases": "missing.tsv"}, UserError),
        ({"model": "missing"}, UserError),
        ({"language": "fr"}, TypeError),
        ({"allowed_hosts": "texts.example"}, TypeError),
    ],
    ids=str,
)
def test_a_wrong_option_stops_the_start(book, options, error):
    with pytest.raises(error):
        create_app(book.path, **options)


@pytest.fixture
def conforms(book):
    """Sends a request, and holds both it and the answer to the server's own description."""
    require("jsonschema")
    import jsonschema

    client = create_app(book.path, suggestions_per_hour=3).test_client()
    description = client.get("/openapi.json").json

    def validator(part):
        schema = part["content"]["application/json"]["schema"]
        return jsonschema.Draft202012Validator(schema | {"components": description["components"]})

    def send(path, body=None, **options):
        ((method, operation),) = description["paths"][path].items()
        response = client.open(path, method=method, json=body, **options)
        validator(operation["responses"][str(response.status_code)]).validate(response.json)
        if body is not None and response.status_code in (200, 202, 400):
            assert validator(operation["requestBody"]).is_valid(body) == (
                response.status_code < 400
            )
        return response.status_code

    return send


def test_the_description_is_valid_and_has_every_route_of_the_api(book):
    require("openapi_spec_validator")
    from openapi_spec_validator import validate

    app = create_app(book.path, proxies=1, lang="fr")
    description = app.test_client().get("/openapi.json", headers={"X-Forwarded-Prefix": "/t"}).json
    validate(description)
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("api.")}
    assert set(description["paths"]) == routes - {"/openapi.json"}
    assert description["servers"] == [{"url": "/t"}]
    assert description["components"]["schemas"]["Message"]["properties"]["lang"]["default"] == "fr"


def test_the_description_fits_what_is_answered(conforms, book):
    text = "wt did u sy abt ur rizz, no cap zqx"
    assert conforms("/health") == 200
    for body in ({"text": text}, {"texts": [text, ""], "style": "prose", "doubts": True}):
        assert conforms("/api/normalize", body) == 200
    for tag in ("en-US", "fr_FR", "ID", "auto"):
        assert conforms("/api/normalize", {"text": text, "lang": tag}) == 200
    assert conforms("/api/normalize", {"text": "a" * 2_000_000}) == 413
    assert conforms("/api/normalize", {"text": ""}, headers={"Sec-Fetch-Site": "cross-site"}) == 403
    correction = {"sms": "zqx", "standard": "", "lang": "fr-CA"}
    assert conforms("/api/suggest", correction) == 202
    book.decide("reject", [1])
    assert [conforms("/api/suggest", correction) for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/normalize", {}),
        ("/api/normalize", {"text": "a", "texts": []}),
        ("/api/normalize", {"text": "a", "language": "fr"}),
        ("/api/normalize", {"text": "a", "lang": "xx"}),
        ("/api/normalize", {"text": "a", "style": "loud"}),
        ("/api/normalize", {"text": "a" * 100_001}),
        ("/api/normalize", {"texts": [""] * 1001}),
        ("/api/suggest", {"sms": "a"}),
        ("/api/suggest", {"sms": "", "standard": "a"}),
        ("/api/suggest", {"sms": "a", "standard": "b" * 501}),
        ("/api/suggest", {"sms": "a", "standard": "b", "lang": "auto"}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_the_description_refuses_what_the_server_refuses(conforms, path, body):
    assert conforms(path, body) == 400
