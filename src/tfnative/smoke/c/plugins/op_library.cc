// An op and its kernel, through the C API: SmokeScale(x) = factor * x.
#include "tensorflow/c/c_api.h"

#if __has_include("tensorflow/c/kernels.h")
#include "tensorflow/c/kernels.h"
#include "tensorflow/c/ops.h"
#else
// libtensorflow exports these without their headers.
struct TF_OpDefinitionBuilder;
struct TF_KernelBuilder;
struct TF_OpKernelConstruction;
struct TF_OpKernelContext;
extern "C" {
TF_OpDefinitionBuilder* TF_NewOpDefinitionBuilder(const char*);
void TF_OpDefinitionBuilderAddInput(TF_OpDefinitionBuilder*, const char*);
void TF_OpDefinitionBuilderAddOutput(TF_OpDefinitionBuilder*, const char*);
void TF_OpDefinitionBuilderAddAttr(TF_OpDefinitionBuilder*, const char*);
void TF_RegisterOpDefinition(TF_OpDefinitionBuilder*, TF_Status*);
TF_KernelBuilder* TF_NewKernelBuilder(const char*, const char*, void* (*)(TF_OpKernelConstruction*),
                                      void (*)(void*, TF_OpKernelContext*), void (*)(void*));
void TF_RegisterKernelBuilder(const char*, TF_KernelBuilder*, TF_Status*);
void TF_OpKernelConstruction_GetAttrInt32(TF_OpKernelConstruction*, const char*, int32_t*,
                                          TF_Status*);
void TF_GetInput(TF_OpKernelContext*, int, TF_Tensor**, TF_Status*);
TF_Tensor* TF_AllocateOutput(TF_OpKernelContext*, int, TF_DataType, const int64_t*, int, size_t,
                             TF_Status*);
}
#endif

static TF_Status* status;
static int32_t factor;

static void* create(TF_OpKernelConstruction* construction) {
  TF_OpKernelConstruction_GetAttrInt32(construction, "factor", &factor, status);
  return &factor;
}

static void compute(void*, TF_OpKernelContext* context) {
  TF_Tensor* x;
  TF_GetInput(context, 0, &x, status);
  const int64_t count = TF_TensorElementCount(x);
  TF_Tensor* y = TF_AllocateOutput(context, 0, TF_FLOAT, &count, 1, TF_TensorByteSize(x), status);
  for (int i = 0; i < count; ++i) {
    static_cast<float*>(TF_TensorData(y))[i] = factor * static_cast<float*>(TF_TensorData(x))[i];
  }
}

__attribute__((constructor)) static void register_op() {
  status = TF_NewStatus();
  TF_OpDefinitionBuilder* op = TF_NewOpDefinitionBuilder("SmokeScale");
  TF_OpDefinitionBuilderAddInput(op, "x: float");
  TF_OpDefinitionBuilderAddOutput(op, "y: float");
  TF_OpDefinitionBuilderAddAttr(op, "factor: int");
  TF_RegisterOpDefinition(op, status);
  TF_KernelBuilder* kernel = TF_NewKernelBuilder("SmokeScale", "CPU", create, compute, nullptr);
  TF_RegisterKernelBuilder("SmokeScale", kernel, status);
}
