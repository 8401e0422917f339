"""Labelled messages that training makes itself, from text that is known to be correct."""
