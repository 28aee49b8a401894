"""Playing on a draft of the fight: dice, rolls and turns."""
