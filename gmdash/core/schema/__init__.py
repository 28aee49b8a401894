"""Keys and their values: declared once, then read, written and described from that."""
