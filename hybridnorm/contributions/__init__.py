"""Checking the phrase tables that people send, and finding new phrases in their messages."""
