description: Unoptimised code with debug information.
order: 90
project:
  flags:
    - --compilation_mode=dbg
    - --strip=never
    # TensorFlow's headers lay out some classes by NDEBUG, and its wheels are built with it.
    - --copt=-DNDEBUG
tensorflow:
  configs: [dbg]
  # With debug information for all of TensorFlow, offsets overflow and the link fails.
  debug_folders: [tensorflow/c, tensorflow/core/common_runtime, tensorflow/core/framework]
