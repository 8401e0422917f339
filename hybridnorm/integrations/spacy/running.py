"""Which pipeline is calling a component.

spaCy tells a component only the pipeline that made it. It does not say that another has borrowed
it with `add_pipe(source=...)`, nor what `disable=` has switched off in this call. Both are
arguments of the spaCy function that is running the component, so they are read from the stack.
"""

import inspect
from collections.abc import Iterator

from spacy.language import Language


def earlier_components(component: object, maker: Language) -> tuple[Language, list[str]]:
    """The pipeline that is running, and the names of what it ran before this component."""
    for nlp, running in [*_running_pipelines(), (maker, maker.pipe_names)]:
        earlier: list[str] = []
        for name, other in nlp.components:
            if other is component:
                return nlp, earlier
            if name in running:
                earlier.append(name)
    return maker, []


def _running_pipelines() -> Iterator[tuple[Language, list[str]]]:
    """Each pipeline on the stack, the innermost first, with the names of what it runs."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_globals.get("__name__") != Language.__module__:
            continue
        function, arguments = frame.f_code.co_qualname, frame.f_locals
        if function in ("Language.__call__", "Language.pipe"):
            nlp = arguments["self"]
            yield nlp, [name for name in nlp.pipe_names if name not in arguments["disable"]]
        elif function == "_apply_pipes":  # a worker of `pipe(n_process=...)`
            nlp = arguments["ensure_doc"].__self__
            yield nlp, [pipe.keywords["name"] for pipe in arguments["pipes"]]
