// What the parallel device is made of: logical CPUs, a custom device, and packed handles.
#include "smoke.h"
#include "tensorflow/c/eager/c_api_experimental.h"

#define TASK "/job:localhost/replica:0/task:0"
static const char* const CPUS[] = {TASK "/device:CPU:0", TASK "/device:CPU:1"};
static const char PAIRED[] = TASK "/device:CUSTOM:0";

// A tensor of the custom device is one vector on each CPU.
static TFE_TensorHandle** parts(TFE_TensorHandle* pair) {
  return static_cast<TFE_TensorHandle**>(GET(TFE_TensorHandleDevicePointer, pair));
}

static TFE_TensorHandle* pack(TFE_Context* context, TFE_TensorHandle** handles, int, TF_Status*,
                              void*) {
  auto** copies = static_cast<TFE_TensorHandle**>(calloc(2, sizeof *handles));
  for (int i = 0; i < 2; ++i) {
    copies[i] = GET(TFE_TensorHandleCopyToDevice, handles[i], context, CPUS[i]);
  }
  TFE_CustomDeviceTensorHandleMethods methods;
  methods.num_dims = [](void*, TF_Status*) { return 1; };
  methods.dim = [](void* data, int axis, TF_Status* outcome) {
    return TFE_TensorHandleDim(*static_cast<TFE_TensorHandle**>(data), axis, outcome);
  };
  methods.deallocator = free;
  return GET(TFE_NewCustomDeviceTensorHandle, context, PAIRED, TF_FLOAT, copies, methods);
}

static TFE_TensorHandle* broadcast(TFE_Context* context, TFE_TensorHandle* value, TF_Status*,
                                   void*) {
  TFE_TensorHandle* both[] = {value, value};
  return pack(context, both, 2, nullptr, nullptr);
}

static void execute_on_both(const TFE_Op* original, int* count, TFE_TensorHandle** outputs,
                            TF_Status*, void*) {
  TFE_Context* context = GET(TFE_OpGetContext, original);
  TFE_TensorHandle* results[2];
  for (int i = 0; i < 2; ++i) {
    TFE_Op* op = new_op(context, GET(TFE_OpGetName, original), nullptr, nullptr);
    TFE_OpAddAttrs(op, TFE_OpGetAttrs(original));
    DO(TFE_OpSetDevice, op, CPUS[i]);
    for (int input = 0; input < GET(TFE_OpGetFlatInputCount, original); ++input) {
      DO(TFE_OpAddInput, op, parts(GET(TFE_OpGetFlatInput, original, input))[i]);
    }
    results[i] = execute(op);
    EXPECT_TEXT(GET(TFE_TensorHandleDeviceName, results[i]), CPUS[i]);
  }
  *count = 1;
  outputs[0] = pack(context, results, 2, nullptr, nullptr);
}

CHECK(logical_cpus, "a second CPU is added, and runs an op") {
  TFE_Context* context = new_context(1);
  EXPECT(!has_device(context, CPUS[1]));
  DO(TFE_SetLogicalCpuDevices, context, 2, TASK);
  EXPECT(has_device(context, CPUS[1]));
  TFE_Op* op = new_op(context, "Neg", handle(VECTOR(1, -2)), nullptr);
  DO(TFE_OpSetDevice, op, CPUS[1]);
  TFE_TensorHandle* negated = execute(op);
  EXPECT_TEXT(GET(TFE_TensorHandleDeviceName, negated), CPUS[1]);
  EXPECT_FLOATS(resolve(negated), -1, 2);
}

CHECK(custom_device, "a custom device runs one op on two CPUs") {
  TFE_Context* context = new_context(2);
  TFE_CustomDevice device = {};
  device.copy_tensor_to_device = broadcast;
  device.execute = execute_on_both;
  device.delete_device = [](void*) {};
  device.pack = pack;
  DO(TFE_RegisterCustomDevice, context, device, PAIRED, nullptr);
  EXPECT(TFE_IsCustomDevice(context, PAIRED));

  TFE_TensorHandle* values[] = {handle(VECTOR(1, 2)), handle(VECTOR(3, 4))};
  TFE_TensorHandle* factor = GET(TFE_TensorHandleCopyToDevice, handle(VECTOR(10)), context, PAIRED);
  TFE_TensorHandle* product =
      execute(new_op(context, "Mul", pack(context, values, 2, nullptr, nullptr), factor));
  EXPECT_TEXT(GET(TFE_TensorHandleDeviceName, product), PAIRED);
  EXPECT_NUMBER(GET(TFE_TensorHandleDim, product, 0), 2);
  EXPECT_FLOATS(resolve(parts(product)[0]), 10, 20);
  EXPECT_FLOATS(resolve(parts(product)[1]), 30, 40);
}

CHECK(packed_handles, "a function reads each CPU's own variable through one packed handle") {
  TF_Graph* body = TF_NewGraph();
  const TF_Output variable = placeholder(body, "variable", TF_RESOURCE);
  TF_Output reads[2];
  for (int i = 0; i < 2; ++i) {
    TF_OperationDescription* read = TF_NewOperation(body, "ReadVariableOp", i ? "b" : "a");
    TF_AddInput(read, variable);
    TF_SetAttrType(read, "dtype", TF_FLOAT);
    TF_SetDevice(read, CPUS[i]);
    reads[i] = finish(read);
  }
  const TF_Output difference = node(body, "Sub", "difference", reads[0], reads[1]);
  TFE_Context* context = new_context(2);
  TF_Function* function = GET(TF_GraphToFunction, body, "Difference", 0, -1, nullptr, 1, &variable,
                              1, &difference, nullptr, nullptr, nullptr);
  DO(TFE_ContextAddFunction, context, function);

  TFE_TensorHandle* each[] = {new_variable(context, CPUS[0], 50),
                              new_variable(context, CPUS[1], 8)};
  int count = 2;
  TFE_TensorHandle* packed = GET(TFE_CreatePackedTensorHandle, context, each, &count);
  EXPECT_FLOATS(resolve(execute(new_op(context, "Difference", packed, nullptr))), 42);
}
