"""What every game shares. Pure: no clock, file, global random or screen."""
