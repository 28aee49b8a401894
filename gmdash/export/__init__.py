"""The view model as documents: plain text, and Markdown."""
