"""Letting others watch a session: the server's process, and SSH."""
