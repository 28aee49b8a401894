"""Playing earlier steps again, and telling what comes out differently (T14)."""
