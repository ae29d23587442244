description: CUDA kernels, and all other code, compiled by clang.
order: 21
extends: [cuda]
cuda_compiler: clang
