"""Building a model folder from labelled messages and corpora."""
