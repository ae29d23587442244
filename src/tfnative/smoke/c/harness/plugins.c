/* Loads users' filesystem and device plugins. */
#include <dlfcn.h>

#include "smoke.h"
#include "tensorflow/c/c_api_experimental.h"

static void* open_library(const char* path) {
  void* library = dlopen(path, RTLD_NOW);
  if (!library) fail("%s", dlerror());
  return library;
}

/* Arguments: path. */
CHECK(filesystem, "") {
  const char* path = next_word();
  if (!dlsym(open_library(path), "TF_InitPlugin")) fail("it exports no TF_InitPlugin");
  DO(TF_RegisterFilesystemPlugin, path);
  fputs("registered", result);
}

static void load_device(const char* path) {
  GET(TF_LoadPluggableDeviceLibrary, path);
  TF_DeviceList* devices = GET(TFE_ContextListDevices, new_context(1));
  for (int i = 0; i < TF_DeviceListCount(devices); ++i) {
    const char* name = GET(TF_DeviceListName, devices, i);
    fprintf(result, "%s%s", i ? ", " : "devices: ", strstr(name, "device:") + strlen("device:"));
  }
}

/* Arguments: path. TensorFlow accepts any library, so this looks for an entry point too. */
CHECK(device, "") {
  static const char* const entries[] = {"SE_InitPlugin", "TFNPD_InitPlugin", "TF_InitKernel",
                                        "TF_InitGraph", "TF_InitProfiler"};
  const char* path = next_word();
  void* library = open_library(path);
  for (int i = 0; i < COUNT(entries); ++i) {
    if (dlsym(library, entries[i])) return load_device(path);
  }
  fail("it exports no SE_InitPlugin, nor another entry point of a device plugin");
}

/* Arguments: path. Does what `import tensorflow` does with a file in tensorflow-plugins. */
CHECK(bundled, "") {
  const char* path = next_word();
  GET(TF_LoadLibrary, path);
  load_device(path);
}
