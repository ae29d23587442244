/* Payloads of a status. */
#include "smoke.h"

static void visit(const char* key, const char* value, void* seen) {
  snprintf(seen, 64, "%s=%s", key, value);
}

CHECK(round_trip, "a status gives back its payload") {
  TF_SetStatus(status, TF_ABORTED, "stopped");
  TF_SetPayload(status, "key", "value");
  char seen[64] = "";
  TF_ForEachPayload(status, visit, seen);
  EXPECT_TEXT(seen, "key=value");
}
