// The coordination service of a cluster with one task.
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "smoke.h"
#include "tensorflow/c/c_api_experimental.h"
#include "tensorflow/c/eager/c_api_experimental.h"

static bool is_serving;

// TensorFlow's server listens on every interface, and runs anyone's graphs. This keeps it on
// loopback.
extern "C" __attribute__((visibility("default"))) int bind(int socket, const sockaddr* address,
                                                           socklen_t size) noexcept {
  sockaddr_storage copy;
  if (is_serving && size <= sizeof copy) {
    address = static_cast<sockaddr*>(memcpy(&copy, address, size));
    const in_addr loopback = {htonl(INADDR_LOOPBACK)};
    if (copy.ss_family == AF_INET) reinterpret_cast<sockaddr_in&>(copy).sin_addr = loopback;
    if (copy.ss_family == AF_INET6) {
      memcpy(&reinterpret_cast<sockaddr_in6&>(copy).sin6_addr,
             "\0\0\0\0\0\0\0\0\0\0\xff\xff\x7f\0\0\1", 16);  // ::ffff:127.0.0.1
    }
  }
  return syscall(SYS_bind, socket, address, size);
}

// Older releases take no timeout.
template <typename Get>
static auto get(Get function, TFE_Context* context, TF_Buffer* value, int)
    -> decltype(function(context, "", 0, value, status)) {
  function(context, "key", 10000, value, status);
}
template <typename Get>
static void get(Get function, TFE_Context* context, TF_Buffer* value, long) {
  function(context, "key", value, status);
}

static TF_Buffer* stored(TFE_Context* context) {
  TF_Buffer* value = TF_NewBuffer();
  get(TFE_GetConfigKeyValue, context, value, 0);
  expect_ok("TFE_GetConfigKeyValue");
  return value;
}

CHECK(key_value_store, "a key is stored, read, kept from being overwritten, and deleted") {
  is_serving = true;
  setenv("no_grpc_proxy", "127.0.0.1", 1);
  char text[512];
  snprintf(text, sizeof text, R"(
      protocol: "grpc" job_name: "worker"
      cluster { job { name: "worker" tasks { key: 0 value: "127.0.0.1:%d" } } }
      default_session_config { experimental {
        collective_group_leader: "/job:worker/replica:0/task:0"
        coordination_config {
          service_type: "standalone" service_leader: "/job:worker/replica:0/task:0"
      } } })",
           TF_PickUnusedPortOrDie());
  const TF_Buffer* server = GET(TFE_GetServerDef, text);
  TFE_Context* context = new_context(1);
  DO(TFE_EnableCollectiveOps, context, server->data, server->length);

  DO(TFE_InsertConfigKeyValue, context, "key", "first");
  const TF_Buffer* value = stored(context);
  EXPECT_BYTES(value->data, value->length, "first");
  REFUSED(TF_ALREADY_EXISTS, TFE_InsertConfigKeyValue, context, "key", "second");
  DO(TFE_DeleteConfigKeyValue, context, "key");
  DO(TFE_InsertConfigKeyValue, context, "key", "second");
  value = stored(context);
  EXPECT_BYTES(value->data, value->length, "second");
}
