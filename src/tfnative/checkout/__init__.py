"""A TensorFlow source tree: cloning one, and reading what it can build and how."""
