description: CUDA kernels, compiled by nvcc.
order: 20
cuda_compiler: nvcc
