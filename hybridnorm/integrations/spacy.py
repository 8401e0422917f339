"""The spaCy component "hybridnorm". The Doc keeps the text as it was typed."""

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from hybridnorm.cascade import THRESHOLD
from hybridnorm.normalizer import Normalizer
from hybridnorm.text.edits import Result

Doc.set_extension("normalized", default=None, force=True)


@Language.factory(
    "hybridnorm",
    default_config={"keep": [], "phrases": None, "threshold": THRESHOLD, "model": None},
    assigns=["token.norm", "doc.ents", "doc._.normalized"],
)
class Component:
    """Sets `token.norm_`, and adds the entities that earlier components find in the normal form."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        keep: list[str],
        phrases: dict[str, str] | str | None,
        threshold: float,
        model: str | None,
    ) -> None:
        self.nlp, self.name = nlp, name
        lang = None if model else nlp.lang
        self.normalizer = Normalizer(lang, "minimal", keep, phrases, threshold, model)

    def __call__(self, doc: Doc) -> Doc:
        result = self.normalizer.explain(doc.text)
        doc._.normalized = result.text
        if result.edits:
            self._set_norms(doc, result)
            self._add_entities(doc, result)
        return doc

    def _set_norms(self, doc: Doc, result: Result) -> None:
        forms = [token.text for token in doc]
        # From the right, so that offsets into a token stay valid while it changes.
        for edit in reversed(result.edits):
            if span := doc.char_span(edit.start, edit.end, alignment_mode="expand"):
                head = forms[span.start][: max(0, edit.start - span.start_char)]
                tail = forms[span.end - 1][edit.end - span[-1].idx :]
                form = forms[span.start] = head + edit.replacement + tail
                # spaCy cuts both "gonna" and "going to" in two, and then the pieces pair up.
                norms = [piece.norm_ for piece in self.nlp.make_doc(form)]
                for i, token in enumerate(span):
                    token.norm_ = norms[i] if len(norms) == len(span) else form.lower()

    def _add_entities(self, doc: Doc, result: Result) -> None:
        names = self.nlp.pipe_names
        found = []
        for entity in self.nlp(result.text, disable=names[names.index(self.name) :]).ents:
            start, end = result.source_span(entity.start_char, entity.end_char)
            span = doc.char_span(start, end, entity.label, entity.kb_id, alignment_mode="expand")
            if span:
                span.id = entity.id
                found.append(span)
        if found:
            doc.ents = filter_spans([*found, *doc.ents])
