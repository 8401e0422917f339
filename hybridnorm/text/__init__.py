"""Tokens, edits, spellings and sounds: everything that needs no model."""
