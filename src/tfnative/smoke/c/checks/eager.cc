// Eager execution. The experimental header is not valid C.
#include "smoke.h"
#include "tensorflow/c/eager/c_api_experimental.h"

static TFE_Op* pool(TFE_Context* context) {
  const int64_t shape[] = {1, 2, 4, 1};
  const float image[] = {1, 5, 2, 0, 3, 4, 8, 7};
  return new_op(context, "MaxPool", handle(new_floats(4, shape, image)), nullptr);
}

static TFE_Op* with_window(TFE_Op* op) {
  const int64_t window[] = {1, 2, 2, 1};
  TFE_OpSetAttrIntList(op, "ksize", window, 4);
  TFE_OpSetAttrIntList(op, "strides", window, 4);
  TFE_OpSetAttrString(op, "padding", "VALID", 5);
  return op;
}

CHECK(execute, "a transposed matrix product is right, and shapes that clash are refused") {
  TFE_Context* context = new_context(1);
  const int64_t shape[] = {2, 3};
  const float values[] = {1, 2, 3, 4, 5, 6};
  TFE_TensorHandle* matrix = handle(new_floats(2, shape, values));
  TFE_Op* op = new_op(context, "MatMul", matrix, matrix);
  TFE_OpSetAttrBool(op, "transpose_b", 1);
  EXPECT_FLOATS(resolve(execute(op)), 14, 32, 32, 77);
  int count = 1;
  op = new_op(context, "MatMul", matrix, matrix);
  REFUSED(TF_INVALID_ARGUMENT, TFE_Execute, op, &matrix, &count);
}

CHECK(attribute_setters, "MaxPool takes int lists and a string, and LeakyRelu a float") {
  TFE_Context* context = new_context(1);
  EXPECT_FLOATS(resolve(execute(with_window(pool(context)))), 5, 8);
  TFE_Op* op = new_op(context, "LeakyRelu", handle(VECTOR(-4, 4)), nullptr);
  TFE_OpSetAttrFloat(op, "alpha", 0.5);
  EXPECT_FLOATS(resolve(execute(op)), -2, 4);
}

CHECK(attribute_copy, "TFE_OpGetAttrs and TFE_OpAddAttrs carry attributes to another op") {
  TFE_Context* context = new_context(1);
  const TFE_OpAttrs* attributes = TFE_OpGetAttrs(with_window(pool(context)));
  TF_Buffer* serialized = TF_NewBuffer();
  DO(TFE_OpAttrsSerialize, attributes, serialized);
  EXPECT(holds(serialized, "ksize") && holds(serialized, "VALID"));
  TFE_Op* copy = pool(context);
  TFE_OpAddAttrs(copy, attributes);
  EXPECT_FLOATS(resolve(execute(copy)), 5, 8);
}

CHECK(variables, "a variable is assigned, added to and read") {
  TFE_Context* context = new_context(1);
  TFE_TensorHandle* variable = new_variable(context, "/device:CPU:0", 40);
  EXPECT_NUMBER(TFE_TensorHandleDataType(variable), TF_RESOURCE);
  execute(new_op(context, "AssignAddVariableOp", variable, handle(scalar(2))));
  TFE_Op* read = new_op(context, "ReadVariableOp", variable, nullptr);
  TFE_OpSetAttrType(read, "dtype", TF_FLOAT);
  EXPECT_FLOATS(resolve(execute(read)), 42);
}
