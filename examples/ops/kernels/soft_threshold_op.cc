// An op written against TensorFlow's C++ API, which is the one that gives a kernel its CUDA stream.
#if GOOGLE_CUDA
#define EIGEN_USE_GPU
#include "kernels/soft_threshold_gpu.h"
#endif

#include "kernels/soft_threshold.h"
#include "tensorflow/core/framework/common_shape_fns.h"
#include "tensorflow/core/framework/op.h"
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/util/work_sharder.h"

namespace example {
namespace {

namespace tf = ::tensorflow;

REGISTER_OP("SoftThreshold")
    .Input("x: T")
    .Output("y: T")
    .Attr("threshold: float = 0.5")
    .Attr("T: {float, double}")
    .SetShapeFn(tf::shape_inference::UnchangedShape);

template <typename T>
void Run(tf::OpKernelContext* context, const Eigen::ThreadPoolDevice*, const T* x, T threshold,
         int64_t size, T* y) {
  const auto* pool = context->device()->tensorflow_cpu_worker_threads();
  const auto work = [=](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) y[i] = SoftThreshold(x[i], threshold);
  };
  tf::Shard(pool->num_threads, pool->workers, size, /*cost_per_unit=*/2, work);
}

#if GOOGLE_CUDA
template <typename T>
void Run(tf::OpKernelContext* context, const Eigen::GpuDevice*, const T* x, T threshold,
         int64_t size, T* y) {
  const cudaStream_t stream = context->eigen_gpu_device().stream();
  const cudaError_t error = LaunchSoftThreshold(stream, x, threshold, size, y);
  OP_REQUIRES(context, error == cudaSuccess, absl::InternalError(cudaGetErrorString(error)));
}
#endif

template <typename Device, typename T>
class SoftThresholdOp : public tf::OpKernel {
 public:
  explicit SoftThresholdOp(tf::OpKernelConstruction* context) : OpKernel(context) {
    OP_REQUIRES_OK(context, context->GetAttr("threshold", &threshold_));
    OP_REQUIRES(context, threshold_ >= 0, absl::InvalidArgumentError("threshold is negative"));
  }

  void Compute(tf::OpKernelContext* context) override {
    const tf::Tensor& x = context->input(0);
    tf::Tensor* y = nullptr;
    OP_REQUIRES_OK(context, context->forward_input_or_allocate_output({0}, 0, x.shape(), &y));
    const Device* device = nullptr;  // Its type picks the overload.
    Run<T>(context, device, x.flat<T>().data(), threshold_, x.NumElements(), y->flat<T>().data());
  }

 private:
  float threshold_;
};

#define REGISTER(DEVICE_NAME, DEVICE_TYPE, T)                                               \
  REGISTER_KERNEL_BUILDER(Name("SoftThreshold").Device(DEVICE_NAME).TypeConstraint<T>("T"), \
                          SoftThresholdOp<DEVICE_TYPE, T>)

REGISTER(tf::DEVICE_CPU, Eigen::ThreadPoolDevice, float);
REGISTER(tf::DEVICE_CPU, Eigen::ThreadPoolDevice, double);
#if GOOGLE_CUDA
REGISTER(tf::DEVICE_GPU, Eigen::GpuDevice, float);
REGISTER(tf::DEVICE_GPU, Eigen::GpuDevice, double);
#endif

}  // namespace
}  // namespace example
