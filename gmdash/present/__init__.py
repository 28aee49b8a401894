"""The view model: a fight as one audience may see it, worded in one viewer's language."""
