/* Functions made from graphs. */
#include "smoke.h"

/* Cube(x) = x * x * x */
static TF_Function* cube(void) {
  TF_Graph* body = TF_NewGraph();
  const TF_Output x = placeholder(body, "x", TF_FLOAT);
  const TF_Output y = node(body, "Mul", "y", x, node(body, "Square", "xx", x, NONE));
  const char* name = "cubed";
  return GET(TF_GraphToFunction, body, "Cube", 0, -1, NULL, 1, &x, 1, &y, &name, NULL, NULL);
}

CHECK(definition, "a graph becomes a function, which survives serialization") {
  TF_Buffer* definition = TF_NewBuffer();
  DO(TF_FunctionToFunctionDef, cube(), definition);
  EXPECT(holds(definition, "Square") && holds(definition, "cubed"));
  TF_Function* copy = GET(TF_FunctionImportFunctionDef, definition->data, definition->length);
  EXPECT_TEXT(TF_FunctionName(copy), "Cube");
}

CHECK(op_def, "TF_GraphGetOpDef knows a function once it is copied into the graph") {
  TF_Graph* graph = TF_NewGraph();
  TF_Buffer* definition = TF_NewBuffer();
  REFUSED(TF_NOT_FOUND, TF_GraphGetOpDef, graph, "Cube", definition);
  DO(TF_GraphCopyFunction, graph, cube(), NULL);
  EXPECT_NUMBER(TF_GraphNumFunctions(graph), 1);
  DO(TF_GraphGetOpDef, graph, "Cube", definition);
  EXPECT(holds(definition, "Cube") && holds(definition, "cubed"));
}

CHECK(call_in_graph, "a session calls a function") {
  TF_Graph* graph = TF_NewGraph();
  DO(TF_GraphCopyFunction, graph, cube(), NULL);
  const TF_Output x = placeholder(graph, "x", TF_FLOAT);
  const TF_Output call = node(graph, "Cube", "call", x, NONE);
  EXPECT_FLOATS(fetch(new_session(graph), x, VECTOR(2, -3), call), 8, -27);
}

CHECK(call_eagerly, "an eager context calls a function") {
  TFE_Context* context = new_context(1);
  DO(TFE_ContextAddFunction, context, cube());
  EXPECT(TFE_ContextHasFunction(context, "Cube"));
  EXPECT_FLOATS(resolve(execute(new_op(context, "Cube", handle(VECTOR(2, -3)), NULL))), 8, -27);
}
