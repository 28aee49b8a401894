"""The GM's screen, on Textual."""

import os

# Textual reads these as it is imported. The Kitty keyboard protocol loses dead keys, such as ê;
# and a frame should not wait for a 60 Hz clock.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
os.environ.setdefault("TEXTUAL_FPS", "1000")
os.environ.setdefault("ESCDELAY", "25")
