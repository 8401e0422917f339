"""The error for anything that the caller can put right."""


class UserError(ValueError):
    """A wrong option, path or file. The message says what is allowed."""
