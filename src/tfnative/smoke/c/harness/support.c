/* Comparisons, and the short forms in which checks build tensors, graphs and eager ops. */
#include "smoke.h"

void expect_ok(const char* what) {
  if (TF_GetCode(status) != TF_OK) fail("%s: %s", what, TF_Message(status));
}

void expect_code(const char* what, TF_Code code) {
  if (TF_GetCode(status) != code) {
    fail("%s gave the code %d, expected %d. %s", what, TF_GetCode(status), code,
         TF_Message(status));
  }
  status = TF_NewStatus();
}

void expect_number(const char* what, double actual, double wanted) {
  if (actual != wanted) fail("%s is %g, expected %g", what, actual, wanted);
}

void expect_text(const char* what, const char* actual, const char* wanted) {
  if (!actual || strcmp(actual, wanted)) fail("%s is '%s', expected '%s'", what, actual, wanted);
}

void expect_bytes(const char* what, const void* data, size_t size, const void* wanted,
                  size_t count) {
  if (size != count) fail("%s has %zu bytes, expected %zu", what, size, count);
  if (memcmp(data, wanted, count)) fail("%s has other bytes than expected", what);
}

void expect_floats(const char* what, const TF_Tensor* tensor, const float* wanted, int count) {
  if (!tensor || TF_TensorType(tensor) != TF_FLOAT || TF_TensorElementCount(tensor) != count) {
    fail("%s is not a tensor of %d floats", what, count);
  }
  const float* actual = TF_TensorData(tensor);
  for (int i = 0; i < count; ++i) {
    if (!(__builtin_fabsf(actual[i] - wanted[i]) <= 1e-5 * (1 + __builtin_fabsf(wanted[i])))) {
      fail("%s has %g at element %d, expected %g", what, actual[i], i, wanted[i]);
    }
  }
}

int holds(const TF_Buffer* buffer, const char* text) {
  return memmem(buffer->data, buffer->length, text, strlen(text)) != NULL;
}

TF_Tensor* new_floats(int rank, const int64_t* shape, const float* values) {
  size_t size = sizeof(float);
  for (int axis = 0; axis < rank; ++axis) size *= shape[axis];
  TF_Tensor* tensor = TF_AllocateTensor(TF_FLOAT, shape, rank, size);
  memcpy(TF_TensorData(tensor), values, size);
  return tensor;
}

TF_Tensor* scalar(float value) { return new_floats(0, NULL, &value); }

TF_Tensor* new_text(int rank, const char* text) {
  TF_Tensor* tensor = TF_AllocateTensor(TF_STRING, (int64_t[]){1}, rank, sizeof(TF_TString));
  TF_TString_Init(TF_TensorData(tensor));
  TF_TString_Copy(TF_TensorData(tensor), text, strlen(text));
  return tensor;
}

const TF_Output NONE = {NULL, 0};

TF_Output finish(TF_OperationDescription* description) {
  return (TF_Output){GET(TF_FinishOperation, description), 0};
}

TF_Output placeholder(TF_Graph* graph, const char* name, TF_DataType type) {
  TF_OperationDescription* description = TF_NewOperation(graph, "Placeholder", name);
  TF_SetAttrType(description, "dtype", type);
  return finish(description);
}

TF_Output constant(TF_Graph* graph, const char* name, TF_Tensor* value) {
  TF_OperationDescription* description = TF_NewOperation(graph, "Const", name);
  TF_SetAttrType(description, "dtype", TF_TensorType(value));
  DO(TF_SetAttrTensor, description, "value", value);
  return finish(description);
}

TF_Output node(TF_Graph* graph, const char* type, const char* name, TF_Output a, TF_Output b) {
  TF_OperationDescription* description = TF_NewOperation(graph, type, name);
  if (a.oper) TF_AddInput(description, a);
  if (b.oper) TF_AddInput(description, b);
  return finish(description);
}

TF_Output named(TF_Graph* graph, const char* name) {
  TF_Operation* operation = TF_GraphOperationByName(graph, name);
  if (!operation) fail("the graph has no operation '%s'", name);
  return (TF_Output){operation, 0};
}

TF_Session* new_session(TF_Graph* graph) {
  return GET(TF_NewSession, graph, TF_NewSessionOptions());
}

TF_Tensor* fetch(TF_Session* session, TF_Output input, TF_Tensor* value, TF_Output output) {
  TF_Tensor* fetched = NULL;
  DO(TF_SessionRun, session, NULL, &input, &value, !!input.oper, &output, &fetched, 1, NULL, 0,
     NULL);
  return fetched;
}

TFE_Context* new_context(int cpus) {
  const char config[] = {0x0a, 7, 0x0a, 3, 'C', 'P', 'U', 0x10, cpus}; /* device_count */
  TFE_ContextOptions* options = TFE_NewContextOptions();
  DO(TFE_ContextOptionsSetConfig, options, config, sizeof config);
  return GET(TFE_NewContext, options);
}

int has_device(TFE_Context* context, const char* name) {
  TF_DeviceList* devices = GET(TFE_ContextListDevices, context);
  for (int i = 0; i < TF_DeviceListCount(devices); ++i) {
    if (strstr(GET(TF_DeviceListName, devices, i), name)) return 1;
  }
  return 0;
}

TFE_TensorHandle* handle(TF_Tensor* tensor) { return GET(TFE_NewTensorHandle, tensor); }

TF_Tensor* resolve(TFE_TensorHandle* handle) { return GET(TFE_TensorHandleResolve, handle); }

TFE_Op* new_op(TFE_Context* context, const char* type, TFE_TensorHandle* a, TFE_TensorHandle* b) {
  TFE_Op* op = GET(TFE_NewOp, context, type);
  if (a) DO(TFE_OpAddInput, op, a);
  if (b) DO(TFE_OpAddInput, op, b);
  return op;
}

TFE_TensorHandle* execute(TFE_Op* op) {
  TFE_TensorHandle* output = NULL;
  int count = 1;
  DO(TFE_Execute, op, &output, &count);
  return output;
}

TFE_TensorHandle* new_variable(TFE_Context* context, const char* device, float value) {
  TFE_Op* op = new_op(context, "VarHandleOp", NULL, NULL);
  DO(TFE_OpSetDevice, op, device);
  TFE_OpSetAttrType(op, "dtype", TF_FLOAT);
  DO(TFE_OpSetAttrShape, op, "shape", NULL, 0);
  TFE_OpSetAttrString(op, "shared_name", device, strlen(device));
  TFE_TensorHandle* variable = execute(op);
  execute(new_op(context, "AssignVariableOp", variable, handle(scalar(value))));
  return variable;
}

void save_checkpoint(const char* prefix, const char* name, TF_Tensor* value) {
  TFE_Op* op =
      new_op(new_context(1), "SaveV2", handle(new_text(0, prefix)), handle(new_text(1, name)));
  DO(TFE_OpAddInput, op, handle(new_text(1, "")));
  DO(TFE_OpAddInputList, op, (TFE_TensorHandle*[]){handle(value)}, 1);
  execute(op);
}
