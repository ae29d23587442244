/* The version, statuses and buffers. */
#include <errno.h>

#include "smoke.h"

/* Arguments: the version that the artifact declares, or nothing. Result: the library's. */
CHECK(version, "") {
  const char* declared = next_word();
  const char* version = TF_Version();
  int major, minor, patch, length;
  if (sscanf(version, "%d.%d.%d%n", &major, &minor, &patch, &length) != 3) {
    fail("TF_Version is '%s', which is no version", version);
  }
  if (*declared && strcmp(strndup(version, length), declared)) {
    fail("TF_Version is %s, but the artifact says %s", version, declared);
  }
  fputs(version, result);
}

CHECK(status, "codes and messages are kept, and errno is translated") {
  TF_Status* own = TF_NewStatus();
  EXPECT_NUMBER(TF_GetCode(own), TF_OK);
  TF_SetStatus(own, TF_CANCELLED, "stopped");
  EXPECT_NUMBER(TF_GetCode(own), TF_CANCELLED);
  EXPECT_TEXT(TF_Message(own), "stopped");
  TF_SetStatusFromIOError(own, ENOENT, "somewhere");
  EXPECT_NUMBER(TF_GetCode(own), TF_NOT_FOUND);
  TF_DeleteStatus(own);
}

static size_t released;
static void release(void* data, size_t length) { released += length; }

CHECK(buffers, "bytes are copied, and released once") {
  char text[] = "a\0b";
  TF_Buffer* copy = TF_NewBufferFromString(text, 3);
  text[0] = 'z';
  const TF_Buffer view = TF_GetBuffer(copy);
  EXPECT_BYTES(view.data, view.length, "a\0b");

  TF_Buffer* own = TF_NewBuffer();
  EXPECT_NUMBER(own->length, 0);
  *own = (TF_Buffer){text, 3, release};
  TF_DeleteBuffer(own);
  EXPECT_NUMBER(released, 3);
}

CHECK(registry, "the standard ops and their kernels are registered") {
  const TF_Buffer* ops = TF_GetAllOpList();
  EXPECT(holds(ops, "MatMul") && holds(ops, "Conv2D") && holds(ops, "StringJoin"));
  const TF_Buffer* kernels = GET(TF_GetRegisteredKernelsForOp, "MatMul");
  EXPECT(holds(kernels, "CPU"));
}
