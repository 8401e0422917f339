"""The spaCy component "hybridnorm". Importing this package registers it."""

from hybridnorm.errors import import_extra

import_extra("spacy", "spacy")

from hybridnorm.integrations.spacy.component import Component  # noqa: E402

__all__ = ["Component"]
