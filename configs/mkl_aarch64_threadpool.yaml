description: Code for 64-bit Arm, with oneDNN on TensorFlow's own thread pool in place of OpenMP.
order: 31
only: tensorflow
conflicts: [cuda, mkl_aarch64]
machine: aarch64
tensorflow:
  platform: linux_arm64
  configs: [mkl_aarch64_threadpool]
