/* The only area that sees the machine's GPUs. */
#include "smoke.h"

enum { SIDE = 32 };

/* Softplus is one of TensorFlow's own kernels, while MatMul calls cuBLAS. */
static TF_Tensor* compute(TFE_Context* context, const char* device) {
  float values[SIDE * SIDE]; /* Exact in TensorFloat-32 too. */
  for (int i = 0; i < COUNT(values); ++i) values[i] = (i * 7 % 11 - 5) / 8.0;
  TFE_TensorHandle* matrix = handle(new_floats(2, (int64_t[]){SIDE, SIDE}, values));
  for (int step = 0; step < 2; ++step) {
    TFE_Op* op = new_op(context, step ? "Softplus" : "MatMul", matrix, step ? NULL : matrix);
    DO(TFE_OpSetDevice, op, device);
    matrix = execute(op);
    const char* used = GET(TFE_TensorHandleDeviceName, matrix);
    if (!strstr(used, device)) fail("an op for %s ran on %s", device, used);
  }
  return resolve(matrix);
}

CHECK(equals_cpu, "MatMul and Softplus give the CPU's values") {
  TFE_Context* context = new_context(1);
  if (!has_device(context, "/device:GPU:0")) skip("TensorFlow finds no GPU");
  const float* wanted = TF_TensorData(compute(context, "/device:CPU:0"));
  expect_floats("the GPU's result", compute(context, "/device:GPU:0"), wanted, SIDE * SIDE);
}
