"""A terminal combat dashboard for game masters."""
