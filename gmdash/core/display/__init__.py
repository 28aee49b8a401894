"""What a game offers the screen, as data: hotkeys, forms, panels."""
