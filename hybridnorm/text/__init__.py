"""Tokens, edits and letter case: everything that needs no model."""
