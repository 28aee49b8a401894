"""Reading a command line into an action."""
