// An op registered through TensorFlow's C API alone. It is C++ because ops.h is not valid C.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <vector>

#include "tensorflow/c/kernels.h"
#include "tensorflow/c/ops.h"

namespace {

using Status = std::unique_ptr<TF_Status, decltype(&TF_DeleteStatus)>;
using Tensor = std::unique_ptr<TF_Tensor, decltype(&TF_DeleteTensor)>;

// Each element becomes the largest so far along the last axis.
template <typename T>
void RunningMax(TF_OpKernelContext* context, TF_Status* status) {
  TF_Tensor* input = nullptr;
  TF_GetInput(context, 0, &input, status);
  const Tensor x(input, TF_DeleteTensor);
  if (TF_GetCode(status) != TF_OK) return;

  std::vector<int64_t> shape(TF_NumDims(input));
  if (shape.empty()) return TF_SetStatus(status, TF_INVALID_ARGUMENT, "x must not be a scalar");
  for (size_t axis = 0; axis < shape.size(); ++axis) shape[axis] = TF_Dim(input, axis);
  const Tensor y(TF_AllocateOutput(context, 0, TF_TensorType(input), shape.data(), shape.size(),
                                   TF_TensorByteSize(input), status),
                 TF_DeleteTensor);
  if (TF_GetCode(status) != TF_OK) return;

  const T* in = static_cast<const T*>(TF_TensorData(input));
  T* out = static_cast<T*>(TF_TensorData(y.get()));
  for (int64_t i = 0, size = TF_TensorElementCount(input); i < size; ++i) {
    out[i] = i % shape.back() == 0 ? in[i] : std::max(out[i - 1], in[i]);
  }
}

template <typename T>
void Compute(void*, TF_OpKernelContext* context) {
  const Status status(TF_NewStatus(), TF_DeleteStatus);
  RunningMax<T>(context, status.get());
  if (TF_GetCode(status.get()) != TF_OK) TF_OpKernelContext_Failure(context, status.get());
}

void UnchangedShape(TF_ShapeInferenceContext* context, TF_Status* status) {
  TF_ShapeHandle* shape = TF_NewShapeHandle();
  TF_ShapeInferenceContextGetInput(context, 0, shape, status);
  if (TF_GetCode(status) == TF_OK) TF_ShapeInferenceContextSetOutput(context, 0, shape, status);
  TF_DeleteShapeHandle(shape);
}

template <typename T>
void RegisterKernel(TF_DataType type, TF_Status* status) {
  if (TF_GetCode(status) != TF_OK) return;
  TF_KernelBuilder* kernel = TF_NewKernelBuilder("RunningMax", "CPU", nullptr, Compute<T>, nullptr);
  TF_KernelBuilder_TypeConstraint(kernel, "T", type, status);
  if (TF_GetCode(status) == TF_OK) TF_RegisterKernelBuilder("RunningMaxOp", kernel, status);
}

__attribute__((constructor)) void Register() {
  const Status status(TF_NewStatus(), TF_DeleteStatus);
  TF_OpDefinitionBuilder* op = TF_NewOpDefinitionBuilder("RunningMax");
  TF_OpDefinitionBuilderAddInput(op, "x: T");
  TF_OpDefinitionBuilderAddOutput(op, "y: T");
  TF_OpDefinitionBuilderAddAttr(op, "T: {float, int32}");
  TF_OpDefinitionBuilderSetShapeInferenceFunction(op, UnchangedShape);
  TF_RegisterOpDefinition(op, status.get());
  RegisterKernel<float>(TF_FLOAT, status.get());
  RegisterKernel<int32_t>(TF_INT32, status.get());
  if (TF_GetCode(status.get()) != TF_OK) {
    std::fprintf(stderr, "Cannot register RunningMax: %s\n", TF_Message(status.get()));
  }
}

}  // namespace
