"""Draws views as lines of spans, once, for the dashboard, `show`, replay and SSH."""
