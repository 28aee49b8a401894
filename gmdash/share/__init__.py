"""Showing a session to others: over SSH, and as Markdown."""
