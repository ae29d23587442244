/* Graphs and sessions, loops and gradients. */
#include "smoke.h"

CHECK(structure, "edges and inferred shapes are reported, and shapes that clash are refused") {
  TF_Graph* graph = TF_NewGraph();
  const TF_Output x = placeholder(graph, "x", TF_FLOAT);
  DO(TF_GraphSetTensorShape, graph, x, (int64_t[]){4, 1}, 2);
  const TF_Output sum = node(graph, "Add", "sum", x, constant(graph, "row", VECTOR(1, 2, 3)));
  EXPECT_TEXT(TF_OperationOpType(sum.oper), "Add");
  EXPECT_NUMBER(TF_OperationNumInputs(sum.oper), 2);
  EXPECT_TEXT(TF_OperationName(TF_OperationInput((TF_Input){sum.oper, 1}).oper), "row");
  EXPECT_NUMBER(TF_OperationOutputNumConsumers(x), 1);
  int64_t shape[2] = {0};
  DO(TF_GraphGetTensorShape, graph, sum, shape, 2);
  EXPECT(shape[0] == 4 && shape[1] == 3);
  REFUSED(TF_INVALID_ARGUMENT, TF_GraphSetTensorShape, graph, sum, (int64_t[]){5, 3}, 2);
}

CHECK(session, "a matrix product is fed and fetched, and the graph grows afterwards") {
  TF_Graph* graph = TF_NewGraph();
  const int64_t shape[] = {2, 2};
  const TF_Output x = placeholder(graph, "x", TF_FLOAT);
  const TF_Output w = constant(graph, "w", new_floats(2, shape, (float[]){5, 6, 7, 8}));
  const TF_Output product = node(graph, "MatMul", "product", x, w);
  TF_Session* session = new_session(graph);
  TF_Tensor* value = new_floats(2, shape, (float[]){1, 2, 3, 4});
  EXPECT_FLOATS(fetch(session, x, value, product), 19, 22, 43, 50);
  const TF_Output negated = node(graph, "Neg", "negated", product, NONE);
  EXPECT_FLOATS(fetch(session, x, value, negated), -19, -22, -43, -50);
  DO(TF_CloseSession, session);
  REFUSED(TF_CANCELLED, TF_SessionRun, session, NULL, NULL, NULL, 0, &w, &value, 1, NULL, 0, NULL);
  DO(TF_DeleteSession, session);
}

CHECK(while_loop, "doubling 3 until it reaches 100 gives 192") {
  TF_Graph* graph = TF_NewGraph();
  TF_Output start = placeholder(graph, "start", TF_FLOAT), last = NONE;
  TF_WhileParams loop = GET(TF_NewWhile, graph, &start, 1);
  const TF_Output limit = constant(loop.cond_graph, "limit", scalar(100));
  loop.cond_output = node(loop.cond_graph, "Less", "less", loop.cond_inputs[0], limit);
  /* Not x + x: in released versions, the graph optimizer leaves such a loop without a result. */
  const TF_Output two = constant(loop.body_graph, "two", scalar(2));
  loop.body_outputs[0] = node(loop.body_graph, "Mul", "twice", loop.body_inputs[0], two);
  loop.name = "loop";
  TF_FinishWhile(&loop, status, &last);
  expect_ok("TF_FinishWhile");
  EXPECT_FLOATS(fetch(new_session(graph), start, scalar(3), last), 192);
}

CHECK(gradients, "the gradient of w * x * x is right for w and for x") {
  TF_Graph* graph = TF_NewGraph();
  TF_Output inputs[] = {placeholder(graph, "x", TF_FLOAT), constant(graph, "w", VECTOR(3, 5))};
  TF_Output y = node(graph, "Mul", "y", inputs[1], node(graph, "Square", "xx", inputs[0], NONE));
  TF_Output gradients[2] = {NONE, NONE};
  TF_AddGradients(graph, &y, 1, inputs, 2, NULL, status, gradients);
  expect_ok("TF_AddGradients");
  TF_Session* session = new_session(graph);
  EXPECT_FLOATS(fetch(session, inputs[0], VECTOR(2, -4), gradients[0]), 12, -40);
  EXPECT_FLOATS(fetch(session, inputs[0], VECTOR(2, -4), gradients[1]), 4, 16);
}
