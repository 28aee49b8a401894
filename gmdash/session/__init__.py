"""A session owns a journal, and runs commands against it."""
