"""Files: scenarios, journals, settings, and where they live."""
