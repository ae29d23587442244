/* The pluggable device in plugins/device.cc, whose path is each check's argument. */
#include <dlfcn.h>

#include "smoke.h"
#include "tensorflow/c/c_api_experimental.h"

static const char* path;

static void load(void) { GET(TF_LoadPluggableDeviceLibrary, path); }

CHECK(listed, "a plugin's device is listed, and holds a tensor") {
  path = next_word();
  load();
  TFE_Context* context = new_context(1);
  EXPECT(has_device(context, "/device:SMOKE:0"));
  TFE_TensorHandle* copy =
      GET(TFE_TensorHandleCopyToDevice, handle(VECTOR(1, 2)), context, "SMOKE:0");
  EXPECT(strstr(GET(TFE_TensorHandleBackingDeviceName, copy), "SMOKE:0") != NULL);
  EXPECT_FLOATS(resolve(copy), 1, 2);
}

static void load_twice(void) {
  load();
  fputs("loaded once\n", stderr);
  load();
  const int* initializations = dlsym(dlopen(path, RTLD_NOW), "smoke_initializations");
  EXPECT_NUMBER(*initializations, 1);
}

CHECK(second_load, "a second load does not initialize the plugin again") {
  path = next_word();
  const char* output;
  if (survives(load_twice, &output)) return;
  const char* second = strstr(output, "loaded once\n");
  if (second && strstr(second, "already registered")) {
    skip("this release does not cache device plugins: a second load aborts");
  }
  fail("%s", output);
}

/* TensorFlow refuses by aborting. An error in the status would do as well. */
CHECK(zero_struct_size, "a platform whose struct_size is 0 is refused") {
  path = next_word();
  setenv("SMOKE_ZERO_SIZE", "1", 1);
  const char* output;
  if (survives(load, &output)) fail("the plugin was accepted");
  if (!strstr(output, "struct_size")) fail("refused for another reason: %s", output);
}
