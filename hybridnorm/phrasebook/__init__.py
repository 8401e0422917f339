"""Entries that map a phrase to its standard form: in tables, and in a user's phrasebook."""
