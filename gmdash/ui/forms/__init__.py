"""The forms behind the keys that every game has."""
