// A libtensorflow.so in front of the real libraries. FAULTS names the checks that it breaks, each
// through a function that the check is there to test.
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tensorflow/c/c_api_experimental.h"
#include "tensorflow/c/eager/c_api_experimental.h"
#include "tensorflow/c/env.h"

#define ON(fault) (strstr(" " FAULTS " ", " " fault " ") != nullptr)
#define REAL(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))
// With the fault on, the function returns `wrong`. Otherwise it is the real one.
#define BREAK(fault, wrong, function, parameters, ...)        \
  auto function parameters->decltype(function(__VA_ARGS__)) { \
    [[maybe_unused]] const auto real = REAL(function);        \
    return ON(fault) ? (wrong) : real(__VA_ARGS__);           \
  }
#define NOTHING void()

using Text = const char*;
using Status = TF_Status*;
using Op = TF_Operation*;
using Description = TF_OperationDescription*;
using Import = TF_ImportGraphDefOptions*;
using Handle = TFE_TensorHandle*;
using Byte = unsigned char;

static bool is(Text a, Text b) { return strcmp(a, b) == 0; }
static void forgive(Status s) { TF_SetStatus(s, TF_OK, ""); }

BREAK("core.version", "unknown", TF_Version, ())
BREAK("core.status", real(s, c == TF_CANCELLED ? TF_UNKNOWN : c, m), TF_SetStatus,
      (Status s, TF_Code c, Text m), s, c, m)
BREAK("core.buffers", real(p, strlen(Text(p))), TF_NewBufferFromString, (const void* p, size_t n),
      p, n)
BREAK("core.registry", TF_NewBuffer(), TF_GetAllOpList, ())
BREAK("payloads.round_trip", real(s, k, k), TF_SetPayload, (Status s, Text k, Text v), s, k, v)

BREAK("tensors.types", real(t == TF_INT16 ? TF_INT32 : t), TF_DataTypeSize, (TF_DataType t), t)
BREAK("tensors.memory", NOTHING, TF_TensorBitcastFrom,
      (const TF_Tensor* a, TF_DataType t, TF_Tensor* b, const int64_t* d, int n, Status s), a, t, b,
      d, n, s)
BREAK("tensors.strings", real(t, p, strlen(p)), TF_StringCopy, (TF_TString * t, Text p, size_t n),
      t, p, n)
BREAK("tensors.debug_info", real(d, 1 - i), TFE_TensorDebugInfoOnDeviceDim,
      (TFE_TensorDebugInfo * d, int i), d, i)

BREAK("graph.structure", real(o) + 1, TF_OperationNumInputs, (Op o), o)
BREAK("graph.session", exit(0), TF_CloseSession, (TF_Session * a, Status s), a, s)
BREAK("graph.while_loop", (puts("last words"), void(raise(SIGSEGV))), TF_FinishWhile,
      (const TF_WhileParams* p, Status s, TF_Output* o), p, s, o)
BREAK("graph.gradients", (puts("waiting"), void(pause())), TF_AddGradients,
      (TF_Graph * g, TF_Output* y, int n, TF_Output* x, int m, TF_Output* d, Status s,
       TF_Output* o),
      g, y, n, x, m, d, s, o)

BREAK("import.prefix", NOTHING, TF_ImportGraphDefOptionsSetPrefix, (Import o, Text p), o, p)
BREAK("import.input_mapping", NOTHING, TF_ImportGraphDefOptionsAddInputMapping,
      (Import o, Text n, int i, TF_Output d), o, n, i, d)
BREAK("import.colocation", real(o, 0), TF_ImportGraphDefOptionsSetValidateColocationConstraints,
      (Import o, Byte b), o, b)

BREAK("attributes.scalars", real(d, n, int32_t(v)), TF_SetAttrInt,
      (Description d, Text n, int64_t v), d, n, v)
BREAK("attributes.lists", real(d, n, v, c - 1), TF_SetAttrBoolList,
      (Description d, Text n, const Byte* v, int c), d, n, v, c)
BREAK("attributes.string_lists", real(o, n, v, l, m - 1, p, z, s), TF_OperationGetAttrStringList,
      (Op o, Text n, void** v, size_t* l, int m, void* p, size_t z, Status s), o, n, v, l, m, p, z,
      s)
BREAK("attributes.shapes_and_tensors", NOTHING, TF_OperationGetAttrTensorList,
      (Op o, Text n, TF_Tensor** v, int m, Status s), o, n, v, m, s)
BREAK("attributes.metadata", TF_AttrMetadata{}, TF_OperationGetAttrMetadata,
      (Op o, Text n, Status s), o, n, s)
BREAK("attributes.value_proto", (real(d, n, p, z, s), forgive(s)), TF_SetAttrValueProto,
      (Description d, Text n, const void* p, size_t z, Status s), d, n, p, z, s)
BREAK("attributes.builder", real(b, n, TF_FLOAT), TF_AttrBuilderSetType,
      (TF_AttrBuilder * b, Text n, TF_DataType t), b, n, t)

BREAK("functions.definition", "Other", TF_FunctionName, (TF_Function * f), f)
BREAK("functions.op_def", real(g, "Square", b, s), TF_GraphGetOpDef,
      (TF_Graph * g, Text n, TF_Buffer* b, Status s), g, n, b, s)
BREAK("functions.call_in_graph", real(g, is(t, "Cube") ? "Square" : t, n), TF_NewOperation,
      (TF_Graph * g, Text t, Text n), g, t, n)

BREAK("eager.execute", real(o, n, !v), TFE_OpSetAttrBool, (TFE_Op * o, Text n, Byte v), o, n, v)
BREAK("eager.attribute_setters", real(o, n, 2 * v), TFE_OpSetAttrFloat,
      (TFE_Op * o, Text n, float v), o, n, v)
BREAK("eager.attribute_copy", NOTHING, TFE_OpAddAttrs, (TFE_Op * o, const TFE_OpAttrs* a), o, a)

BREAK("parallel.logical_cpus", NOTHING, TFE_SetLogicalCpuDevices,
      (TFE_Context * c, int n, Text p, Status s), c, n, p, s)
BREAK("parallel.custom_device", real(o, 0, s), TFE_OpGetFlatInput,
      (const TFE_Op* o, int i, Status s), o, i, s)
BREAK("parallel.packed_handles", h[0], TFE_CreatePackedTensorHandle,
      (TFE_Context * c, Handle* h, int* n, Status s), c, h, n, s)
BREAK("coordination.key_value_store", NOTHING, TFE_DeleteConfigKeyValue,
      (TFE_Context * c, Text k, Status s), c, k, s)

BREAK("op_library.load", TF_Buffer{}, TF_GetOpList, (TF_Library * l), l)
BREAK("op_library.run", real(o, n, v + 1), TFE_OpSetAttrInt, (TFE_Op * o, Text n, int64_t v), o, n,
      v)

BREAK("filesystem.write_and_read", NOTHING, TF_SyncWritableFile,
      (TF_WritableFileHandle * f, Status s), f, s)
BREAK("filesystem.wrong_abi", (real(p, s), forgive(s)), TF_RegisterFilesystemPlugin,
      (Text p, Status s), p, s)
int rename(Text from, Text to) noexcept {
  return ON("filesystem.rename") && strstr(to, "folder/") ? 0 : REAL(rename)(from, to);
}

static const Text SERVE = "serve";
BREAK("saved_model.load_and_run", real(o, r, d, &SERVE, n, g, m, s), TF_LoadSessionFromSavedModel,
      (const TF_SessionOptions* o, const TF_Buffer* r, Text d, const Text* t, int n, TF_Graph* g,
       TF_Buffer* m, Status s),
      o, r, d, t, n, g, m, s)

// "cache" is no fault: it gives TensorFlow the cache that no release has.
TF_Library* TF_LoadPluggableDeviceLibrary(Text path, Status s) {
  static TF_Library* loaded;
  if (ON("device.zero_struct_size") && getenv("SMOKE_ZERO_SIZE")) return nullptr;
  if (loaded && ON("device.second_load")) TF_SetStatus(s, TF_INTERNAL, "no second load");
  if (loaded && (ON("device.second_load") || ON("cache"))) return loaded;
  return loaded = REAL(TF_LoadPluggableDeviceLibrary)(path, s);
}

// Nor is "pretend_gpu", under which the CPU answers to a GPU's name.
static bool is_on_gpu;

Text TF_DeviceListName(const TF_DeviceList* list, int i, Status s) {
  const Text name = REAL(TF_DeviceListName)(list, i, s);
  if (ON("device.listed") && strstr(name, "SMOKE")) return "/device:OTHER:0";
  return ON("pretend_gpu") && strstr(name, "CPU:0") ? "/device:CPU:0 /device:GPU:0" : name;
}

void TFE_OpSetDevice(TFE_Op* op, Text device, Status s) {
  is_on_gpu = ON("pretend_gpu") && strstr(device, "GPU");
  REAL(TFE_OpSetDevice)(op, is_on_gpu ? "/device:CPU:0" : device, s);
}

Text TFE_TensorHandleDeviceName(Handle handle, Status s) {
  return is_on_gpu ? "/device:GPU:0" : REAL(TFE_TensorHandleDeviceName)(handle, s);
}

TFE_Op* TFE_NewOp(TFE_Context* context, Text type, Status s) {
  if (ON("functions.call_eagerly") && is(type, "Cube")) type = "Square";
  if (ON("eager.variables") && is(type, "AssignAddVariableOp")) type = "AssignSubVariableOp";
  if (ON("gpu.equals_cpu") && is_on_gpu && is(type, "Softplus")) type = "Relu";
  return REAL(TFE_NewOp)(context, type, s);
}
