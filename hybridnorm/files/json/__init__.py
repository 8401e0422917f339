"""JSON, JSON Lines and Telegram's export. None is written anew, which would turn 1.10 into 1.1."""
