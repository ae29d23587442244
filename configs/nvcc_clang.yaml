description: nvcc with clang as its host compiler. `cuda` is that too wherever the checkout allows.
order: 22
only: tensorflow
extends: [cuda]
conflicts: [cuda_clang]
tensorflow:
  needs: [nvcc_clang]
