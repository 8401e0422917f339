"""Reading the text and the tables that people hand us, and writing files safely."""
