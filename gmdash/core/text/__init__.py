"""Messages as data, the languages that word them, and the fixed words and names that people type."""
