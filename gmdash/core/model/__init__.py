"""The state of a fight, its steps, and what players may know of it."""
