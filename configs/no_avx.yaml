description: For x86 CPUs without AVX.
order: 50
only: tensorflow
conflicts: [native]
machine: x86_64
cpu_model: Nehalem
tensorflow:
  without: ["--*copt=-mavx*", "--*copt=-mf16c", "--*copt=-mfma"]
