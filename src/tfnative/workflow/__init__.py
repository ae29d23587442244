"""The stages strung together: one function for each task."""
