/* Attributes of graph operations. Any op takes those whose names start with an underscore. */
#include "smoke.h"
#include "tensorflow/c/c_api_experimental.h"

static TF_OperationDescription* carrier(void) {
  return TF_NewOperation(TF_NewGraph(), "NoOp", "carrier");
}

CHECK(scalars, "string, int, float, bool, type and function attributes are read back") {
  TF_OperationDescription* description = carrier();
  TF_SetAttrString(description, "_string", "a\0b", 3);
  TF_SetAttrInt(description, "_int", -(1LL << 40));
  TF_SetAttrFloat(description, "_float", 2.5);
  TF_SetAttrBool(description, "_bool", 1);
  TF_SetAttrType(description, "_type", TF_COMPLEX64);
  TF_SetAttrFuncName(description, "_function", "callee", 6);
  TF_Operation* op = finish(description).oper;

  char text[3] = "";
  int64_t whole = 0;
  float real = 0;
  unsigned char truth = 0;
  TF_DataType type = TF_FLOAT;
  TF_Buffer* function = TF_NewBuffer();
  DO(TF_OperationGetAttrString, op, "_string", text, sizeof text);
  DO(TF_OperationGetAttrInt, op, "_int", &whole);
  DO(TF_OperationGetAttrFloat, op, "_float", &real);
  DO(TF_OperationGetAttrBool, op, "_bool", &truth);
  DO(TF_OperationGetAttrType, op, "_type", &type);
  DO(TF_OperationGetAttrValueProto, op, "_function", function);
  EXPECT_BYTES(text, sizeof text, "a\0b");
  EXPECT_NUMBER(whole, -(1LL << 40));
  EXPECT_NUMBER(real, 2.5);
  EXPECT_NUMBER(truth, 1);
  EXPECT_NUMBER(type, TF_COMPLEX64);
  EXPECT(holds(function, "callee"));
  REFUSED(TF_INVALID_ARGUMENT, TF_OperationGetAttrInt, op, "_float", &whole);
}

#define ROUND_TRIP(Kind, Type, ...)                                             \
  {                                                                             \
    const Type values[] = {__VA_ARGS__};                                        \
    Type Kind##s[COUNT(values)] = {0};                                          \
    TF_OperationDescription* description = carrier();                           \
    TF_SetAttr##Kind##List(description, "_v", values, COUNT(values));           \
    TF_Operation* op = finish(description).oper;                                \
    DO(TF_OperationGetAttr##Kind##List, op, "_v", Kind##s, COUNT(values));      \
    expect_bytes(#Kind " list", Kind##s, sizeof values, values, sizeof values); \
  }

CHECK(lists, "lists of ints, floats, bools and types are read back") {
  ROUND_TRIP(Int, int64_t, 1, -2, 1LL << 40);
  ROUND_TRIP(Float, float, 0.5, -3);
  ROUND_TRIP(Bool, unsigned char, 1, 0, 1);
  ROUND_TRIP(Type, TF_DataType, TF_STRING, TF_HALF);
}

CHECK(string_lists, "a list of strings is read back, and too little storage is refused") {
  TF_OperationDescription* description = carrier();
  TF_SetAttrStringList(description, "_v", (const void*[]){"one", "", "t\0o"}, (size_t[]){3, 0, 3},
                       3);
  TF_Operation* op = finish(description).oper;
  void* values[3];
  size_t sizes[3] = {0};
  char storage[6];
  DO(TF_OperationGetAttrStringList, op, "_v", values, sizes, 3, storage, sizeof storage);
  EXPECT_BYTES(values[0], sizes[0], "one");
  EXPECT_NUMBER(sizes[1], 0);
  EXPECT_BYTES(values[2], sizes[2], "t\0o");
  REFUSED(TF_INVALID_ARGUMENT, TF_OperationGetAttrStringList, op, "_v", values, sizes, 3, storage,
          5);
}

CHECK(shapes_and_tensors, "shapes, tensors and lists of both are read back") {
  const int64_t partial[] = {2, -1}, row[] = {7};
  TF_OperationDescription* description = carrier();
  TF_SetAttrShape(description, "_shape", partial, 2);
  TF_SetAttrShapeList(description, "_shapes", (const int64_t*[]){partial, row}, (int[]){2, 1}, 2);
  DO(TF_SetAttrTensor, description, "_tensor", VECTOR(1, 2));
  DO(TF_SetAttrTensorList, description, "_tensors", (TF_Tensor*[]){scalar(3), VECTOR(4, 5)}, 2);
  TF_Operation* op = finish(description).oper;

  int64_t storage[3] = {0}, *shapes[2];
  int ranks[2] = {0};
  DO(TF_OperationGetAttrShape, op, "_shape", storage, 2);
  EXPECT(storage[0] == 2 && storage[1] == -1);
  DO(TF_OperationGetAttrShapeList, op, "_shapes", shapes, ranks, 2, storage, 3);
  EXPECT(ranks[0] == 2 && ranks[1] == 1 && shapes[0][1] == -1 && shapes[1][0] == 7);
  TF_Tensor* tensors[2] = {NULL};
  DO(TF_OperationGetAttrTensor, op, "_tensor", tensors);
  EXPECT_FLOATS(tensors[0], 1, 2);
  DO(TF_OperationGetAttrTensorList, op, "_tensors", tensors, 2);
  EXPECT_FLOATS(tensors[0], 3);
  EXPECT_FLOATS(tensors[1], 4, 5);
}

CHECK(metadata, "kind, length and size are reported, and an unknown name is refused") {
  TF_OperationDescription* description = carrier();
  TF_SetAttrStringList(description, "_list", (const void*[]){"ab", "cde"}, (size_t[]){2, 3}, 2);
  TF_SetAttrShape(description, "_shape", (int64_t[]){1, 2, 3}, 3);
  TF_Operation* op = finish(description).oper;
  const TF_AttrMetadata list = GET(TF_OperationGetAttrMetadata, op, "_list");
  EXPECT(list.is_list && list.type == TF_ATTR_STRING);
  EXPECT_NUMBER(list.list_size, 2);
  EXPECT_NUMBER(list.total_size, 5);
  const TF_AttrMetadata shape = GET(TF_OperationGetAttrMetadata, op, "_shape");
  EXPECT(!shape.is_list && shape.type == TF_ATTR_SHAPE);
  EXPECT_NUMBER(shape.total_size, 3);
  REFUSED(TF_INVALID_ARGUMENT, TF_OperationGetAttrMetadata, op, "_absent");
}

CHECK(value_proto, "a serialized AttrValue is taken, and bad bytes give InvalidArgument") {
  TF_OperationDescription* description = carrier();
  REFUSED(TF_INVALID_ARGUMENT, TF_SetAttrValueProto, description, "_bad", "\xff\xff\xff", 3);
  DO(TF_SetAttrValueProto, description, "_v", "\x18\x2a", 2); /* i: 42 */
  int64_t value = 0;
  DO(TF_OperationGetAttrInt, finish(description).oper, "_v", &value);
  EXPECT_NUMBER(value, 42);
}

CHECK(builder, "TF_AttrBuilder finds a kernel for float, and none for string") {
  TF_AttrBuilder* builder = TF_NewAttrBuilder("MatMul");
  TF_AttrBuilderSetType(builder, "T", TF_FLOAT);
  DO(TF_AttrBuilderCheckCanRunOnDevice, builder, "CPU");
  TF_DeleteAttrBuilder(builder);
  builder = TF_NewAttrBuilder("MatMul");
  TF_AttrBuilderSetType(builder, "T", TF_STRING);
  REFUSED(TF_NOT_FOUND, TF_AttrBuilderCheckCanRunOnDevice, builder, "CPU");
}
