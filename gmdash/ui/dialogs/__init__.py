"""What slides over the foot of the dashboard: forms, the command line, questions and the palette."""
