"""Invoke tasks, and what they print."""
