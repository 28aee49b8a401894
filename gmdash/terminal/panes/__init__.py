"""The panes of a fight, drawn from the view model, and how they share the screen."""
