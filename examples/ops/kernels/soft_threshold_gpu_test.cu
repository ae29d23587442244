// Compares the CUDA kernel with the CPU formula, on more elements than the grid has threads.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "kernels/soft_threshold.h"
#include "kernels/soft_threshold_gpu.h"

static void Check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

template <typename T>
static int64_t CountWrong(int64_t size) {
  const T threshold = 0.75;
  std::vector<T> x(size), y(size);
  for (int64_t i = 0; i < size; ++i) x[i] = T(i % 41 - 20) / 8;

  T* device;
  Check(cudaMalloc(&device, 2 * size * sizeof(T)));
  Check(cudaMemcpy(device, x.data(), size * sizeof(T), cudaMemcpyHostToDevice));
  Check(example::LaunchSoftThreshold<T>(nullptr, device, threshold, size, device + size));
  Check(cudaMemcpy(y.data(), device + size, size * sizeof(T), cudaMemcpyDeviceToHost));
  Check(cudaFree(device));

  int64_t wrong = 0;
  for (int64_t i = 0; i < size; ++i) wrong += y[i] != example::SoftThreshold(x[i], threshold);
  return wrong;
}

int main() {
  const int64_t wrong = CountWrong<float>(3000001) + CountWrong<double>(1001);
  std::printf("%lld wrong values\n", static_cast<long long>(wrong));
  return wrong != 0;
}
