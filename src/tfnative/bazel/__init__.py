"""Bazel's formats: rc files, console output and build events."""
