// The device SMOKE, whose memory is the host's and whose streams finish at once.
#include <stdlib.h>
#include <string.h>

#include "tensorflow/c/experimental/stream_executor/stream_executor.h"

int smoke_initializations;

// Converts to any callback that returns nothing.
static constexpr auto nothing = [](auto...) {};

static void* allocate(uint64_t size) {
  void* memory;
  return posix_memalign(&memory, 256, size) ? nullptr : memory;
}

static void create_executor(const SP_Platform*, SE_CreateStreamExecutorParams* params, TF_Status*) {
  SP_StreamExecutor& se = *params->stream_executor;
  se.struct_size = SP_STREAMEXECUTOR_STRUCT_SIZE;
  se.allocate = [](auto*, uint64_t size, int64_t, SP_DeviceMemoryBase* memory) {
    *memory = {SP_DEVICE_MEMORY_BASE_STRUCT_SIZE, nullptr, allocate(size), size};
  };
  se.deallocate = [](auto*, SP_DeviceMemoryBase* memory) { free(memory->opaque); };
  se.host_memory_allocate = [](auto*, uint64_t size) { return allocate(size); };
  se.host_memory_deallocate = [](auto*, void* memory) { free(memory); };
  se.get_allocator_stats = [](auto...) -> TF_Bool { return false; };
  se.device_memory_usage = [](auto*, int64_t* unused, int64_t* total) -> TF_Bool {
    *unused = *total = 1 << 30;
    return true;
  };
  se.create_stream = [](auto*, SP_Stream* stream, auto*) { *stream = SP_Stream(malloc(1)); };
  se.create_event = [](auto*, SP_Event* event, auto*) { *event = SP_Event(malloc(1)); };
  se.get_event_status = [](auto...) { return SE_EVENT_COMPLETE; };
  se.memcpy_dtoh = [](auto*, auto, void* to, auto* from, uint64_t size, auto*) {
    memcpy(to, from->opaque, size);
  };
  se.memcpy_htod = [](auto*, auto, auto* to, const void* from, uint64_t size, auto*) {
    memcpy(to->opaque, from, size);
  };
  se.sync_memcpy_dtoh = [](auto*, void* to, auto* from, uint64_t size, auto*) {
    memcpy(to, from->opaque, size);
  };
  se.sync_memcpy_htod = [](auto*, auto* to, const void* from, uint64_t size, auto*) {
    memcpy(to->opaque, from, size);
  };
  se.host_callback = [](auto*, auto, SE_StatusCallbackFn callback, void* argument) -> TF_Bool {
    callback(argument, TF_NewStatus());
    return true;
  };
  se.destroy_stream = nothing;
  se.create_stream_dependency = nothing;
  se.get_stream_status = nothing;
  se.destroy_event = nothing;
  se.record_event = nothing;
  se.wait_for_event = nothing;
  se.block_host_for_event = nothing;
  se.synchronize_all_activity = nothing;
  // TensorFlow demands these, and no check reaches them.
  se.create_timer = nothing;
  se.destroy_timer = nothing;
  se.start_timer = nothing;
  se.stop_timer = nothing;
  se.mem_zero = nothing;
  se.memset = nothing;
  se.memset32 = nothing;
}

void SE_InitPlugin(SE_PlatformRegistrationParams* params, TF_Status*) {
  ++smoke_initializations;
  params->destroy_platform = nothing;
  params->destroy_platform_fns = nothing;
  SP_Platform& platform = *params->platform;
  platform.struct_size = getenv("SMOKE_ZERO_SIZE") ? 0 : SP_PLATFORM_STRUCT_SIZE;
  platform.name = platform.type = "SMOKE";
  platform.use_bfc_allocator = platform.force_memory_growth = true;

  SP_PlatformFns& functions = *params->platform_fns;
  functions.get_device_count = [](auto*, int* count, auto*) { *count = 1; };
  functions.create_device = [](auto*, SE_CreateDeviceParams* device, auto*) {
    *device->device = {SP_DEVICE_STRUCT_SIZE, nullptr, device->ordinal};
  };
  functions.create_stream_executor = create_executor;
  functions.create_timer_fns = [](auto*, SP_TimerFns* timer, auto*) {
    timer->nanoseconds = [](SP_Timer) -> uint64_t { return 0; };
  };
  functions.create_device_fns = nothing;
  functions.destroy_device = nothing;
  functions.destroy_device_fns = nothing;
  functions.destroy_stream_executor = nothing;
  functions.destroy_timer_fns = nothing;
}
