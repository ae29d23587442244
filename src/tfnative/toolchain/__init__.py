"""The locked toolchain and the TensorFlow release that a project builds against."""
