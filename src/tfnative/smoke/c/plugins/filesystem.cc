// The scheme smoke://, whose root is the current folder.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tensorflow/c/experimental/filesystem/filesystem_interface.h"

char smoke_calls[1024];

static void report(TF_Status* status, bool is_ok, const char* call = nullptr) {
  if (call && strlen(smoke_calls) < 1000) strcat(strcat(smoke_calls, call), " ");
  is_ok ? TF_SetStatus(status, TF_OK, "") : TF_SetStatusFromIOError(status, errno, "smoke");
}

static const char* local(const char* path) { return path + strspn(path, "/"); }

template <typename File>
static FILE* stream(const File* file) {
  return static_cast<FILE*>(file->plugin_file);
}

template <typename T>
static T* allocate() {
  return static_cast<T*>(calloc(1, sizeof(T)));
}

static TF_WritableFileOps* writing() {
  auto* ops = allocate<TF_WritableFileOps>();
  ops->cleanup = [](auto*) {};
  ops->append = [](auto* file, const char* data, size_t size, TF_Status* status) {
    report(status, fwrite(data, 1, size, stream(file)) == size, "append");
  };
  ops->flush = [](auto* file, auto* status) { report(status, !fflush(stream(file)), "flush"); };
  ops->sync = [](auto* file, auto* status) { report(status, !fflush(stream(file)), "sync"); };
  ops->close = [](auto* file, auto* status) { report(status, !fflush(stream(file)), "close"); };
  return ops;
}

static TF_RandomAccessFileOps* reading() {
  auto* ops = allocate<TF_RandomAccessFileOps>();
  ops->cleanup = [](auto*) {};
  ops->read = [](auto* file, uint64_t offset, size_t size, char* data, TF_Status* status) {
    const int64_t count = pread(fileno(stream(file)), data, size, offset);
    TF_SetStatus(status, count == int64_t(size) ? TF_OK : TF_OUT_OF_RANGE, "");
    return count;
  };
  return ops;
}

static TF_FilesystemOps* filesystem() {
  auto* ops = allocate<TF_FilesystemOps>();
  ops->init = [](auto*, TF_Status* status) { report(status, true); };
  ops->cleanup = [](auto*) {};
  ops->new_writable_file = [](auto*, const char* path, auto* file, TF_Status* status) {
    report(status, (file->plugin_file = fopen(local(path), "w")));
  };
  ops->new_random_access_file = [](auto*, const char* path, auto* file, TF_Status* status) {
    report(status, (file->plugin_file = fopen(local(path), "r")));
  };
  ops->create_dir = [](auto*, const char* path, TF_Status* status) {
    report(status, !mkdir(local(path), 0700));
  };
  ops->rename_file = [](auto*, const char* from, const char* to, TF_Status* status) {
    report(status, !rename(local(from), local(to)), "rename");
  };
  ops->stat = [](auto*, const char* path, TF_FileStatistics* statistics, TF_Status* status) {
    struct stat found = {};
    report(status, !stat(local(path), &found));
    *statistics = {found.st_size, 0, S_ISDIR(found.st_mode)};
  };
  return ops;
}

void TF_InitPlugin(TF_FilesystemPluginInfo* info) {
  info->plugin_memory_allocate = malloc;
  info->plugin_memory_free = free;
  info->num_schemes = 1;
  info->ops = allocate<TF_FilesystemPluginOps>();
  TF_SetFilesystemVersionMetadata(info->ops);
  if (getenv("SMOKE_WRONG_ABI")) ++info->ops->filesystem_ops_abi;
  info->ops->scheme = strdup("smoke");
  info->ops->filesystem_ops = filesystem();
  info->ops->writable_file_ops = writing();
  info->ops->random_access_file_ops = reading();
}
