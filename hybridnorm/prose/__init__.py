"""The prose style: capitals, closing marks and interjections."""
