"""A terminal, for the GM and for viewers over SSH alike: keys in, frames of cells out."""
