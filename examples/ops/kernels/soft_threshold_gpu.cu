#include <algorithm>

#include "kernels/soft_threshold.h"
#include "kernels/soft_threshold_gpu.h"

namespace example {

template <typename T>
__global__ void SoftThresholdKernel(const T* x, T threshold, int64_t size, T* y) {
  const int64_t stride = int64_t{blockDim.x} * gridDim.x;
  for (int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x; i < size; i += stride) {
    y[i] = SoftThreshold(x[i], threshold);
  }
}

template <typename T>
cudaError_t LaunchSoftThreshold(cudaStream_t stream, const T* x, T threshold, int64_t size, T* y) {
  if (size == 0) return cudaSuccess;
  constexpr int kThreads = 256;
  const int blocks = std::min<int64_t>((size + kThreads - 1) / kThreads, 4096);
  SoftThresholdKernel<<<blocks, kThreads, 0, stream>>>(x, threshold, size, y);
  return cudaGetLastError();
}

template cudaError_t LaunchSoftThreshold(cudaStream_t, const float*, float, int64_t, float*);
template cudaError_t LaunchSoftThreshold(cudaStream_t, const double*, double, int64_t, double*);

}  // namespace example
