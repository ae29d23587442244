"""Reading, checking and writing wheels and shared libraries."""
