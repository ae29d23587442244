"""Proof that an artifact loads and computes the right values through the C API."""
