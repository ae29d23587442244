description: For Apple silicon, built on such a Mac with the host runner.
order: 33
only: tensorflow
conflicts: [cuda, mkl_aarch64, mkl_aarch64_threadpool]
machine: aarch64
tensorflow:
  platform: macos_arm64
