#ifndef KERNELS_SOFT_THRESHOLD_H_
#define KERNELS_SOFT_THRESHOLD_H_

#ifdef __CUDACC__
#define EXAMPLE_HOST_DEVICE __host__ __device__
#else
#define EXAMPLE_HOST_DEVICE
#endif

namespace example {

// Moves x towards zero by `threshold`, and stops at zero. NaN stays NaN.
template <typename T>
EXAMPLE_HOST_DEVICE inline T SoftThreshold(T x, T threshold) {
  if (-threshold <= x && x <= threshold) return T(0);
  return x > 0 ? x - threshold : x + threshold;
}

}  // namespace example

#endif  // KERNELS_SOFT_THRESHOLD_H_
