description: Code for 64-bit Arm, with oneDNN and the Arm Compute Library.
order: 30
conflicts: [cuda]
machine: aarch64
project:
  flags:
    - --copt=-march=armv8-a
    - --define=build_with_mkl_aarch64=true
tensorflow:
  platform: linux_arm64
  configs: [mkl_aarch64]
