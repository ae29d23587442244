description: CUDA kernels, compiled by nvcc.
order: 20
cuda_compiler: nvcc
tensorflow:
  platform: linux_x86_cuda
