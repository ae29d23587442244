/* Tensors, and handles to them. */
#include "smoke.h"

/* float16 is left out: the 2.21 wheels convert it with F16C, which the first AVX CPUs lack. */
CHECK(types, "12 dtypes have their sizes, and survive a cast there and back") {
  static const struct {
    TF_DataType type;
    int size;
  } types[] = {{TF_FLOAT, 4}, {TF_DOUBLE, 8}, {TF_BFLOAT16, 2},  {TF_BOOL, 1},
               {TF_INT8, 1},  {TF_INT16, 2},  {TF_INT32, 4},     {TF_INT64, 8},
               {TF_UINT8, 1}, {TF_UINT32, 4}, {TF_COMPLEX64, 8}, {TF_COMPLEX128, 16}};
  TFE_Context* context = new_context(1);
  const int64_t shape[] = {2, 3};
  TFE_TensorHandle* source = handle(new_floats(2, shape, (float[]){0, 1, 1, 0, 0, 1}));
  for (int i = 0; i < COUNT(types); ++i) {
    EXPECT_NUMBER(TF_DataTypeSize(types[i].type), types[i].size);
    TFE_Op* there = new_op(context, "Cast", source, NULL);
    TFE_OpSetAttrType(there, "DstT", types[i].type);
    TF_Tensor* tensor = resolve(execute(there));
    EXPECT_NUMBER(TF_TensorType(tensor), types[i].type);
    EXPECT(TF_NumDims(tensor) == 2 && TF_Dim(tensor, 0) == 2 && TF_Dim(tensor, 1) == 3);
    EXPECT_NUMBER(TF_TensorByteSize(tensor), 6 * types[i].size);
    TFE_Op* back = new_op(context, "Cast", handle(tensor), NULL);
    TFE_OpSetAttrType(back, "DstT", TF_FLOAT);
    EXPECT_FLOATS(resolve(execute(back)), 0, 1, 1, 0, 0, 1);
  }
}

static void release(void* data, size_t length, void* count) { ++*(int*)count; }

CHECK(memory, "the caller's memory is shared, bitcast, and released once") {
  static float values[2] __attribute__((aligned(64))) = {1, -2};
  const int64_t shape[] = {2};
  int released = 0;
  TF_Tensor* tensor = TF_NewTensor(TF_FLOAT, shape, 1, values, sizeof values, release, &released);
  EXPECT(TF_TensorData(tensor) == values && TF_TensorIsAligned(tensor));
  TF_Tensor* bits = TF_AllocateTensor(TF_UINT32, (int64_t[]){0}, 1, 0);
  DO(TF_TensorBitcastFrom, tensor, TF_UINT32, bits, shape, 1);
  EXPECT_NUMBER(TF_TensorElementCount(bits), 2);
  EXPECT_NUMBER(((uint32_t*)TF_TensorData(bits))[1], 0xc0000000);
  TF_DeleteTensor(tensor);
  EXPECT_NUMBER(released, 0);
  TF_DeleteTensor(bits);
  EXPECT_NUMBER(released, 1);
}

CHECK(strings, "short and long strings, with a NUL inside, pass through an op") {
  static const char longer[] = "too long to be stored inside the struct";
  TF_Tensor* tensor = TF_AllocateTensor(TF_STRING, (int64_t[]){2}, 1, 2 * sizeof(TF_TString));
  TF_TString* strings = TF_TensorData(tensor);
  TF_StringInit(&strings[0]);
  TF_StringInit(&strings[1]);
  TF_StringCopy(&strings[0], "a\0b", 3);
  TF_StringCopy(&strings[1], longer, strlen(longer));
  EXPECT(TF_StringGetType(&strings[0]) == TF_TSTR_SMALL);
  EXPECT(TF_StringGetType(&strings[1]) == TF_TSTR_LARGE);
  TFE_Op* append = new_op(new_context(1), "Add", handle(tensor), handle(new_text(0, "!")));
  const TF_TString* joined = TF_TensorData(resolve(execute(append)));
  EXPECT_BYTES(TF_StringGetDataPointer(&joined[0]), TF_StringGetSize(&joined[0]), "a\0b!");
  EXPECT_NUMBER(TF_StringGetSize(&joined[1]), strlen(longer) + 1);
}

CHECK(debug_info, "a handle reports its dtype, and its shape on the device") {
  TFE_TensorHandle* matrix = handle(new_floats(2, (int64_t[]){3, 2}, (float[6]){0}));
  EXPECT_NUMBER(TFE_TensorHandleDataType(matrix), TF_FLOAT);
  EXPECT_NUMBER(GET(TFE_TensorHandleNumElements, matrix), 6);
  TFE_TensorDebugInfo* info = GET(TFE_TensorHandleTensorDebugInfo, matrix);
  EXPECT_NUMBER(TFE_TensorDebugInfoOnDeviceNumDims(info), 2);
  EXPECT_NUMBER(TFE_TensorDebugInfoOnDeviceDim(info, 0), 3);
  EXPECT_NUMBER(TFE_TensorDebugInfoOnDeviceDim(info, 1), 2);
  TFE_DeleteTensorDebugInfo(info);
}
