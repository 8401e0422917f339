"""Choosing among the readings of a word."""
