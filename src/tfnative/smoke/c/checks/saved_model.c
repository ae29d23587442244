/* A SavedModel, written here so that it suits the release that loads it. */
#include <sys/stat.h>

#include "smoke.h"

typedef struct {
  char data[4096];
  size_t size;
} Message;

static void add_field(Message* message, int number, const void* data, size_t size) {
  EXPECT(message->size + size + 3 <= sizeof message->data);
  char* out = message->data + message->size;
  *out++ = number << 3 | 2;
  if (size > 127) *out++ = size | 128;
  *out++ = size > 127 ? size >> 7 : size;
  message->size = (char*)mempcpy(out, data, size) - message->data;
}

/* y = w * x, where the operation `restore` reads w from the checkpoint named by `file`. */
static TF_Buffer* model(void) {
  TF_Graph* graph = TF_NewGraph();
  TF_OperationDescription* variable = TF_NewOperation(graph, "VariableV2", "w");
  TF_SetAttrType(variable, "dtype", TF_FLOAT);
  TF_SetAttrShape(variable, "shape", (int64_t[]){2}, 1);
  const TF_Output w = finish(variable);
  node(graph, "Mul", "y", w, placeholder(graph, "x", TF_FLOAT));
  TF_OperationDescription* read = TF_NewOperation(graph, "RestoreV2", "read");
  TF_AddInput(read, placeholder(graph, "file", TF_STRING));
  TF_AddInput(read, constant(graph, "names", new_text(1, "w")));
  TF_AddInput(read, constant(graph, "slices", new_text(1, "")));
  TF_SetAttrTypeList(read, "dtypes", (TF_DataType[]){TF_FLOAT}, 1);
  node(graph, "Assign", "restore", w, finish(read));
  TF_Buffer* definition = TF_NewBuffer();
  DO(TF_GraphToGraphDef, graph, definition);
  return definition;
}

static void save(void) {
  const TF_Buffer* graph = model();
  static Message info, saver, meta_graph, saved_model;
  add_field(&info, 4, "serve", 5);
  add_field(&saver, 1, "file:0", 6);
  add_field(&saver, 3, "restore", 7);
  add_field(&meta_graph, 1, info.data, info.size);
  add_field(&meta_graph, 2, graph->data, graph->length);
  add_field(&meta_graph, 3, saver.data, saver.size);
  add_field(&saved_model, 2, meta_graph.data, meta_graph.size);
  EXPECT(mkdir("model", 0700) == 0);
  FILE* file = fopen("model/saved_model.pb", "w");
  EXPECT(file && fwrite(saved_model.data, saved_model.size, 1, file) && fclose(file) == 0);
  save_checkpoint("model/variables/variables", "w", VECTOR(3, 5));
}

CHECK(load_and_run, "a model's variable is restored and used, and a wrong tag is refused") {
  save();
  const TF_SessionOptions* options = TF_NewSessionOptions();
  const char *serve = "serve", *train = "train";
  TF_Graph* graph = TF_NewGraph();
  REFUSED(TF_NOT_FOUND, TF_LoadSessionFromSavedModel, options, NULL, "model", &train, 1, graph,
          NULL);
  TF_Session* session =
      GET(TF_LoadSessionFromSavedModel, options, NULL, "model", &serve, 1, graph, NULL);
  EXPECT_FLOATS(fetch(session, named(graph, "x"), VECTOR(2, -1), named(graph, "y")), 6, -5);
}
