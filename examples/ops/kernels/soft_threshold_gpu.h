#ifndef KERNELS_SOFT_THRESHOLD_GPU_H_
#define KERNELS_SOFT_THRESHOLD_GPU_H_

#include <cuda_runtime_api.h>

#include <cstdint>

namespace example {

// Queues the kernel on `stream`. Defined for float and double.
template <typename T>
cudaError_t LaunchSoftThreshold(cudaStream_t stream, const T* x, T threshold, int64_t size, T* y);

}  // namespace example

#endif  // KERNELS_SOFT_THRESHOLD_GPU_H_
