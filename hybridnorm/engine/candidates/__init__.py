"""Sources of possible readings for a word. None knows a particular language."""
