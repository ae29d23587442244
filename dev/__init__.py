"""Tasks for working on tfnative itself."""
