"""What lives on disk: models, rule tables and phrasebooks."""
