/* Loading plugins/op_library.cc, whose path is each check's argument. */
#include "smoke.h"

CHECK(load, "TF_GetOpList names the library's op, and a missing file gives NotFound") {
  REFUSED(TF_NOT_FOUND, TF_LoadLibrary, "./absent.so");
  const TF_Buffer ops = TF_GetOpList(GET(TF_LoadLibrary, next_word()));
  EXPECT(holds(&ops, "SmokeScale") && holds(&ops, "factor") && !holds(&ops, "MatMul"));
}

CHECK(run, "the library's kernel gets its input and attribute") {
  GET(TF_LoadLibrary, next_word());
  TFE_Op* op = new_op(new_context(1), "SmokeScale", handle(VECTOR(1, -2)), NULL);
  TFE_OpSetAttrInt(op, "factor", 3);
  EXPECT_FLOATS(resolve(execute(op)), 3, -6);
}
