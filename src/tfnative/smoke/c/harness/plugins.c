/* Loads users' filesystem and device plugins. */
#include <dlfcn.h>

#include "smoke.h"
#include "tensorflow/c/c_api_experimental.h"

/* Arguments: path. */
CHECK(filesystem, "") {
  DO(TF_RegisterFilesystemPlugin, next_word());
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
  void* library = dlopen(path, RTLD_NOW);
  if (!library) fail("%s", dlerror());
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
