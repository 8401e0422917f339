"""The prose style: sentences with their marks and capitals, and interjections spelt out."""
