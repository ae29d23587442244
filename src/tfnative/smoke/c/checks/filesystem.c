/* Files behind plugins/filesystem.cc, whose path is each check's argument. */
#include <dlfcn.h>

#include "smoke.h"
#include "tensorflow/c/env.h"

/* Returns the calls that have reached the plugin, which it keeps up to date. */
static const char* register_plugin(void) {
  const char* path = next_word();
  DO(TF_RegisterFilesystemPlugin, path);
  return dlsym(dlopen(path, RTLD_NOW), "smoke_calls");
}

static const TF_TString* read_file(const char* path) {
  TFE_Op* op = new_op(new_context(1), "ReadFile", handle(new_text(0, path)), NULL);
  return TF_TensorData(resolve(execute(op)));
}

CHECK(write_and_read, "write, flush, sync, stat and read reach a plugin") {
  const char* calls = register_plugin();
  TF_WritableFileHandle* file;
  DO(TF_NewWritableFile, "smoke:///file", &file);
  DO(TF_AppendWritableFile, file, "one ", 4);
  DO(TF_FlushWritableFile, file);
  DO(TF_AppendWritableFile, file, "two", 3);
  DO(TF_SyncWritableFile, file);
  DO(TF_CloseWritableFile, file);
  EXPECT_TEXT(calls, "append flush append sync close ");
  TF_FileStatistics statistics = {0};
  DO(TF_FileStat, "smoke:///file", &statistics);
  EXPECT_NUMBER(statistics.length, 7);
  REFUSED(TF_NOT_FOUND, TF_FileStat, "smoke:///absent", &statistics);
  const TF_TString* content = read_file("smoke:///file");
  EXPECT_BYTES(TF_TString_GetDataPointer(content), TF_TString_GetSize(content), "one two");
}

/* The C API has no function for it, but a checkpoint is written under another name first. */
CHECK(rename, "a checkpoint is renamed into place, and read back") {
  const char* calls = register_plugin();
  save_checkpoint("smoke:///folder/saved", "w", scalar(1));
  EXPECT(strstr(calls, "rename") != NULL);
  const TF_TString* data = read_file("smoke:///folder/saved.data-00000-of-00001");
  EXPECT_BYTES(TF_TString_GetDataPointer(data), TF_TString_GetSize(data), "\0\0\x80\x3f");
}

CHECK(wrong_abi, "a plugin with another ABI number is refused") {
  setenv("SMOKE_WRONG_ABI", "1", 1);
  REFUSED(TF_FAILED_PRECONDITION, TF_RegisterFilesystemPlugin, next_word());
  TF_FileStatistics statistics;
  REFUSED(TF_UNIMPLEMENTED, TF_FileStat, "smoke:///file", &statistics);
}
