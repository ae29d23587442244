/* Shared by the checks. Each runs in a process and a folder of its own: it passes by returning,
 * and frees nothing. */
#ifndef SMOKE_H_
#define SMOKE_H_

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorflow/c/c_api.h"
#include "tensorflow/c/eager/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Defines the check "AREA.name", where AREA is the file's name. The report says what it `proves`.
 * sources.py finds the checks by this macro. */
#define CHECK(name, proves)                                   \
  static void check_##name(void);                             \
  __attribute__((constructor)) static void add_##name(void) { \
    add_check(AREA "." #name, check_##name);                  \
  }                                                           \
  static void check_##name(void)
void add_check(const char* name, void (*run)(void));

/* The status that all calls use. */
extern TF_Status* status;

/* Where a check writes what it found. */
extern FILE* result;

/* End the check with a reason. */
void fail(const char* format, ...) __attribute__((noreturn, format(printf, 1, 2)));
void skip(const char* format, ...) __attribute__((noreturn, format(printf, 1, 2)));

/* The check's arguments, one at a time. */
const char* next_word(void);
long next_number(void);

/* Run a step that may abort. Returns whether it came to its end, and all that it printed. */
int survives(void (*step)(void), const char** output);

/* Call a function whose last argument is the status, and fail unless it succeeds. */
#define DO(function, ...) (function(__VA_ARGS__, status), expect_ok(#function))
#define GET(function, ...)                                                            \
  ({                                                                                  \
    __typeof__(function(__VA_ARGS__, status)) value_ = function(__VA_ARGS__, status); \
    expect_ok(#function);                                                             \
    value_;                                                                           \
  })
/* The same for a call that must fail with this code. */
#define REFUSED(code, function, ...) (function(__VA_ARGS__, status), expect_code(#function, code))
void expect_ok(const char* what);
void expect_code(const char* what, TF_Code code);

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define EXPECT(condition) ((condition) ? (void)0 : fail("expected %s", #condition))
#define EXPECT_NUMBER(actual, wanted) expect_number(#actual, actual, wanted)
#define EXPECT_TEXT(actual, wanted) expect_text(#actual, actual, wanted)
#define EXPECT_BYTES(data, size, wanted) expect_bytes(#data, data, size, wanted, sizeof(wanted) - 1)
#define EXPECT_FLOATS(tensor, ...)                           \
  ({                                                         \
    const float wanted_[] = {__VA_ARGS__};                   \
    expect_floats(#tensor, tensor, wanted_, COUNT(wanted_)); \
  })
void expect_number(const char* what, double actual, double wanted);
void expect_text(const char* what, const char* actual, const char* wanted);
void expect_bytes(const char* what, const void* data, size_t size, const void* wanted,
                  size_t count);
void expect_floats(const char* what, const TF_Tensor* tensor, const float* wanted, int count);
int holds(const TF_Buffer* buffer, const char* text);

/* Tensors. */
#define VECTOR(...)                         \
  ({                                        \
    const float values_[] = {__VA_ARGS__};  \
    const int64_t length_ = COUNT(values_); \
    new_floats(1, &length_, values_);       \
  })
TF_Tensor* new_floats(int rank, const int64_t* shape, const float* values);
TF_Tensor* scalar(float value);
TF_Tensor* new_text(int rank, const char* text); /* One element. */

/* Graphs. An input without an operation is left out. */
extern const TF_Output NONE;
TF_Output finish(TF_OperationDescription* description);
TF_Output placeholder(TF_Graph* graph, const char* name, TF_DataType type);
TF_Output constant(TF_Graph* graph, const char* name, TF_Tensor* value);
TF_Output node(TF_Graph* graph, const char* type, const char* name, TF_Output a, TF_Output b);
TF_Output named(TF_Graph* graph, const char* name);
TF_Session* new_session(TF_Graph* graph);
TF_Tensor* fetch(TF_Session* session, TF_Output input, TF_Tensor* value, TF_Output output);

/* Eager execution. A null input is left out, and an op without outputs gives null. */
TFE_Context* new_context(int cpus);
int has_device(TFE_Context* context, const char* name);
TFE_TensorHandle* handle(TF_Tensor* tensor);
TF_Tensor* resolve(TFE_TensorHandle* handle);
TFE_Op* new_op(TFE_Context* context, const char* type, TFE_TensorHandle* a, TFE_TensorHandle* b);
TFE_TensorHandle* execute(TFE_Op* op);
TFE_TensorHandle* new_variable(TFE_Context* context, const char* device, float value);
void save_checkpoint(const char* prefix, const char* name, TF_Tensor* value);

#ifdef __cplusplus
}
#endif
#endif
