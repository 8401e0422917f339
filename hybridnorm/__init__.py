"""Turn SMS and chat language into standard text."""

from hybridnorm.errors import UserError
from hybridnorm.normalizer import Normalizer, normalize
from hybridnorm.text.edits import Edit, Result, Suggestion

__version__ = "3.0.0"
__all__ = ["Edit", "Normalizer", "Result", "Suggestion", "UserError", "normalize"]
