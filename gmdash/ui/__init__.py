"""The GM's screen, on Textual."""

import os

# Textual reads this as it is imported. A frame should not wait for a 60 Hz clock.
os.environ.setdefault("TEXTUAL_FPS", "1000")
