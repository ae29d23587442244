/* Exporting a graph, and importing it with options. */
#include "smoke.h"
#include "tensorflow/c/c_api_experimental.h"

/* y = -x, where x is 3 and y is colocated with `neighbour`. */
static TF_Buffer* exported(const char* neighbour) {
  TF_Graph* graph = TF_NewGraph();
  const TF_Output x = constant(graph, "x", scalar(3));
  TF_OperationDescription* y = TF_NewOperation(graph, "Neg", "y");
  TF_AddInput(y, x);
  TF_ColocateWith(y, x.oper);
  finish(y);
  TF_Buffer* definition = TF_NewBuffer();
  DO(TF_GraphToGraphDef, graph, definition);
  char* constraint = memmem(definition->data, definition->length, "loc:@x", 6);
  EXPECT(constraint != NULL);
  constraint[5] = *neighbour;
  return definition;
}

CHECK(prefix, "an exported graph runs under a prefix, and a clash of names is refused") {
  TF_Graph* graph = TF_NewGraph();
  TF_ImportGraphDefOptions* options = TF_NewImportGraphDefOptions();
  TF_ImportGraphDefOptionsSetPrefix(options, "copy");
  DO(TF_GraphImportGraphDef, graph, exported("x"), options);
  EXPECT_FLOATS(fetch(new_session(graph), NONE, NULL, named(graph, "copy/y")), -3);
  placeholder(graph, "x", TF_FLOAT);
  options = TF_NewImportGraphDefOptions();
  REFUSED(TF_INVALID_ARGUMENT, TF_GraphImportGraphDef, graph, exported("x"), options);
}

CHECK(input_mapping, "an input is replaced by a tensor of the importing graph") {
  TF_Graph* graph = TF_NewGraph();
  TF_ImportGraphDefOptions* options = TF_NewImportGraphDefOptions();
  TF_ImportGraphDefOptionsAddInputMapping(options, "x", 0, constant(graph, "other", scalar(7)));
  TF_ImportGraphDefOptionsAddReturnOutput(options, "y", 0);
  TF_Output y = NONE;
  DO(TF_GraphImportGraphDefWithReturnOutputs, graph, exported("x"), options, &y, 1);
  EXPECT_FLOATS(fetch(new_session(graph), NONE, NULL, y), -7);
}

CHECK(colocation, "a constraint on a missing node is refused, unless validation is off") {
  TF_ImportGraphDefOptions* options = TF_NewImportGraphDefOptions();
  TF_ImportGraphDefOptionsSetValidateColocationConstraints(options, 1);
  REFUSED(TF_INVALID_ARGUMENT, TF_GraphImportGraphDef, TF_NewGraph(), exported("z"), options);
  TF_Graph* graph = TF_NewGraph();
  TF_ImportGraphDefOptionsSetValidateColocationConstraints(options, 0);
  DO(TF_GraphImportGraphDef, graph, exported("z"), options);
  EXPECT_TEXT(TF_OperationOpType(named(graph, "y").oper), "Neg");
}
