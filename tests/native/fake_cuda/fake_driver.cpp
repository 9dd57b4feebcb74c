// The numbers here are those of cuda.h, written out apart from the runtime's own.
#include "fake_driver.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <set>
#include <string_view>
#include <utility>

FakeDriver& fake_driver() {
  static FakeDriver driver;
  return driver;
}

namespace {

/// Memory, a stream, an event or a module. Its handle is the address of its bytes.
struct Object {
  std::string kind;
  std::vector<char> bytes;
  void* context = nullptr;
  std::set<void*> busy_on{};  ///< The streams whose unfinished work uses it.
  int dynamic_shared_limit = 49152;
  void* recorded_on = nullptr;
  std::string linked{};
  std::vector<void*> nodes{};  ///< The functions of a graph.
};

FakeDriver& driver = fake_driver();
std::map<const void*, Object> objects;
std::array<char, 3> contexts;

void require(bool is_met, std::string_view function, const char* rule) {
  if (!is_met) driver.violations.push_back(std::string(function) + ": " + rule);
}

int failure_of(const char* function) {
  if (const auto found = driver.failures.find(function); found != driver.failures.end()) return found->second;
  if (driver.calls_until_failure == 0) return 0;
  return --driver.calls_until_failure == 0 ? 2 : 0;
}

std::string number_of(const void* handle) { return std::to_string(reinterpret_cast<uintptr_t>(handle)); }

Object& find(const void* address, size_t size, std::string_view kind) {
  static Object missing;
  // The legacy default stream, and the thread's own.
  if (kind == "stream" && (number_of(address) == "1" || number_of(address) == "2")) return missing;
  auto found = objects.upper_bound(address);
  const bool has_any_below = found != objects.begin();
  if (has_any_below) --found;
  const bool is_live = has_any_below && found->second.kind == kind &&
                       static_cast<const char*>(address) + size <= &found->second.bytes.back() + 1;
  require(is_live, kind, "not a live object of this kind");
  require(!is_live || found->second.context == driver.current_context, kind, "its context is not current");
  return is_live ? found->second : missing;
}

size_t allocated_bytes() {
  size_t bytes = 0;
  for (const auto& [handle, object] : objects) bytes += object.kind == "memory" ? object.bytes.size() : 0;
  return bytes;
}

int create(void** out, const char* kind, size_t size = 1) {
  require(driver.current_context != nullptr, kind, "made with no context");
  if (std::string_view(kind) == "memory" && size > driver.memory_bytes - allocated_bytes()) return 2;
  Object object = {kind, std::vector<char>(size, 0x55), driver.current_context};
  *out = object.bytes.data();
  objects.emplace(*out, std::move(object));
  ++driver.live_objects;
  return 0;
}

int destroy(void* handle, const char* kind) {
  require(find(handle, 1, kind).busy_on.empty(), kind, "destroyed while queued work uses it");
  driver.live_objects -= static_cast<int>(objects.erase(handle));
  return 0;
}

void* use(void* address, size_t size, const char* kind, void* stream) {
  find(stream, 1, "stream");
  find(address, size, kind).busy_on.insert(stream);
  return address;
}

int check(void* handle, const char* kind) {
  find(handle, 1, kind);
  return 0;
}

template <typename T, typename Value>
int give(T* out, Value value) {
  *out = static_cast<T>(value);
  return 0;
}

}  // namespace

#define CLEANS_UP(name, ...) extern "C" [[gnu::visibility("default")]] int name(__VA_ARGS__)
#define CAN_FAIL(name, parameters, result)                        \
  extern "C" [[gnu::visibility("default")]] int name parameters { \
    const int failure = failure_of(#name);                        \
    return failure != 0 ? failure : (result);                     \
  }

namespace {

int attribute(int which, int device) {
  const int major = device == FakeDriver::kFutureDevice ? 25 : 8;
  const std::map<int, int> values = {{1, 1024},  {2, 1024},   {3, 1024}, {4, 64},       {5, INT32_MAX}, {6, 65535},
                                     {7, 65535}, {8, 49152},  {10, 32},  {13, 1500000}, {16, 80},       {18, 0},
                                     {39, 2048}, {75, major}, {76, 0},   {97, 101376}};
  return values.at(which);
}

constexpr std::string_view kBinaryMark = "\177ELF";

int link(void* state, int kind, const char* ptx, size_t size) {
  require(kind == 1 && size == std::strlen(ptx) + 1, "link", "not PTX that ends with a NUL");
  driver.last_ptx = ptx;
  find(state, 1, "link").linked = std::string(kBinaryMark) + ptx;
  return 0;
}

int add_node(void** out, void* graph, void* const* earlier, size_t count, void* const* call) {
  std::vector<void*>& nodes = find(graph, 1, "graph").nodes;
  const bool follows_last = count == 1 && number_of(*earlier) == std::to_string(nodes.size());
  require(nodes.empty() ? count == 0 : follows_last, "graph", "its nodes are not in a row");
  nodes.push_back(call[0]);
  return give(out, std::bit_cast<void*>(nodes.size()));
}

int instantiate(void** out, void* graph) {
  create(out, "executable");
  find(*out, 1, "executable").nodes = find(graph, 1, "graph").nodes;
  return 0;
}

int launch_graph(void* executable, void* stream) {
  const std::vector<void*>& nodes = find(executable, 1, "executable").nodes;
  for (void* function : nodes) use(function, 1, "module", stream);
  driver.trace.push_back("graph of " + std::to_string(nodes.size()) + " on " + number_of(stream));
  return 0;
}

int load(void** out, const char* ptx, unsigned count, const int* options, void** values) {
  if (std::string_view(ptx).starts_with(kBinaryMark)) return driver.takes_binaries ? create(out, "module") : 209;
  driver.last_ptx = ptx;
  if (driver.last_ptx.find("misspelt") == std::string::npos) return create(out, "module");
  if (count == 2 && options[0] == 5 && options[1] == 6) {
    std::strncpy(static_cast<char*>(values[0]), "line 3: syntax error", reinterpret_cast<size_t>(values[1]));
  }
  return 218;
}

int launch(void* function, const std::array<unsigned, 7>& sizes, void* stream, void** arguments) {
  if (static_cast<int>(sizes[6]) > find(use(function, 1, "module", stream), 1, "module").dynamic_shared_limit) return 1;
  driver.last_launch = sizes;
  driver.trace.push_back("launch on " + number_of(stream));
  driver.last_arguments.clear();
  for (const size_t size : driver.argument_sizes)
    driver.last_arguments.emplace_back(static_cast<char*>(*arguments++), size);
  // A kernel can reach any memory of its context.
  for (auto& [handle, object] : objects) {
    if (object.kind.ends_with("memory") && object.context == driver.current_context) object.busy_on.insert(stream);
  }
  return 0;
}

int wait_for_event(void* stream, void* event) {
  driver.trace.push_back(number_of(stream) + " waits for " + number_of(find(event, 1, "event").recorded_on));
  return check(stream, "stream");
}

int find_owner(int* out, int which, const char* address) {
  for (const auto& [handle, object] : objects) {
    const bool is_inside = address >= object.bytes.data() && address <= &object.bytes.back();
    if (which == 9 && is_inside && object.kind == "memory")
      return give(out, static_cast<char*>(object.context) - contexts.data());
  }
  return 1;
}

int finish(void* stream) {
  for (auto& [handle, object] : objects) object.busy_on.erase(stream);
  return check(stream, "stream");
}

int copy(void* to, const void* from, size_t size) {
  std::memcpy(to, from, size);
  return 0;
}

}  // namespace

CAN_FAIL(cuInit, (unsigned), 0)
CAN_FAIL(cuDriverGetVersion, (int* out), give(out, driver.version))
CAN_FAIL(cuDeviceGetCount, (int* out), give(out, contexts.size()))
CAN_FAIL(cuDeviceGet, (int* out, int ordinal), give(out, ordinal))
CAN_FAIL(cuDeviceGetName, (char* out, int, int), copy(out, "Fake GPU", 9))
CAN_FAIL(cuDeviceGetAttribute, (int* out, int which, int device), give(out, attribute(which, device)))
CAN_FAIL(cuDeviceTotalMem_v2, (size_t* out, int), give(out, 1 << 30))
CAN_FAIL(cuDevicePrimaryCtxRetain, (void** out, int device),
         (++driver.retained_contexts, give(out, &contexts.at(device))))
CAN_FAIL(cuCtxGetLimit, (size_t* out, int), give(out, 1024))
CAN_FAIL(cuCtxSetLimit, (int, size_t), 0)
CAN_FAIL(cuMemGetInfo_v2, (size_t* free, size_t* total), give(free, 1 << 29) + give(total, 1 << 30))
CAN_FAIL(cuMemAlloc_v2, (void** out, size_t size), create(out, "memory", size))
CAN_FAIL(cuPointerGetAttribute, (int* out, int which, const char* address), find_owner(out, which, address))
CAN_FAIL(cuMemHostAlloc, (void** out, size_t size, unsigned), create(out, "host memory", size))
CAN_FAIL(cuMemHostGetDevicePointer_v2, (void** out, void* host, unsigned), check(host, "host memory") + give(out, host))
CAN_FAIL(cuMemcpyHtoDAsync_v2, (void* to, const void* from, size_t size, void* stream),
         copy(use(to, size, "memory", stream), from, size))
CAN_FAIL(cuMemcpyDtoHAsync_v2, (void* to, void* from, size_t size, void* stream),
         copy(to, use(from, size, "memory", stream), size))
CAN_FAIL(cuMemcpyDtoDAsync_v2, (void* to, void* from, size_t size, void* stream),
         copy(use(to, size, "memory", stream), use(from, size, "memory", stream), size))
CAN_FAIL(cuMemsetD8Async, (void* to, unsigned char byte, size_t size, void* stream),
         (std::memset(use(to, size, "memory", stream), byte, size), 0))
CAN_FAIL(cuStreamCreate, (void** out, unsigned flags),
         (require(flags == 1, "stream", "it blocks on the legacy stream"), create(out, "stream")))
CAN_FAIL(cuStreamSynchronize, (void* stream), finish(stream))
CAN_FAIL(cuStreamWaitEvent, (void* stream, void* event, unsigned), wait_for_event(stream, event))
CAN_FAIL(cuEventCreate, (void** out, unsigned), create(out, "event"))
CAN_FAIL(cuEventRecord, (void* event, void* stream),
         check(stream, "stream") + give(&find(event, 1, "event").recorded_on, stream))
CAN_FAIL(cuEventQuery, (void* event), check(event, "event"))
CAN_FAIL(cuEventSynchronize, (void* event), check(event, "event"))
CAN_FAIL(cuEventElapsedTime, (float* out, void* start, void* end),
         check(start, "event") + check(end, "event") + give(out, 250))
CAN_FAIL(cuModuleLoadDataEx, (void** out, const char* ptx, unsigned count, int* options, void** values),
         load(out, ptx, count, options, values))
CAN_FAIL(cuModuleGetFunction, (void** out, void* module, const char*), check(module, "module") + give(out, module))
CAN_FAIL(cuFuncGetAttribute, (int* out, int which, void* function),
         check(function, "module") + give(out, which == 0 ? 512 : 0))
CAN_FAIL(cuFuncSetAttribute, (void* function, int which, int bytes),
         which == 8 && bytes <= 101376 ? give(&find(function, 1, "module").dynamic_shared_limit, bytes) : 1)
CAN_FAIL(cuLaunchKernel,
         (void* function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz, unsigned shared,
          void* stream, void** arguments, void**),
         launch(function, {gx, gy, gz, bx, by, bz, shared}, stream, arguments))
CAN_FAIL(cuLinkCreate_v2, (unsigned, int*, void**, void** out), create(out, "link"))
CAN_FAIL(cuLinkAddData_v2, (void* state, int kind, char* ptx, size_t size, const char*, unsigned, int*, void**),
         link(state, kind, ptx, size))
CAN_FAIL(cuLinkComplete, (void* state, void** out, size_t* size),
         give(out, find(state, 1, "link").linked.data()) + give(size, find(state, 1, "link").linked.size()))
CAN_FAIL(cuGraphCreate, (void** out, unsigned), create(out, "graph"))
CAN_FAIL(cuGraphAddKernelNode, (void** out, void* graph, void* const* earlier, size_t count, void* const* call),
         add_node(out, graph, earlier, count, call))
CAN_FAIL(cuGraphInstantiate, (void** out, void* graph, void**, char*, size_t), instantiate(out, graph))
CAN_FAIL(cuGraphLaunch, (void* executable, void* stream), launch_graph(executable, stream))

CLEANS_UP(cuLinkDestroy, void* state) { return destroy(state, "link"); }
CLEANS_UP(cuGraphDestroy, void* graph) { return destroy(graph, "graph"); }
CLEANS_UP(cuGraphExecDestroy, void* executable) { return destroy(executable, "executable"); }
CLEANS_UP(cuGetErrorString, int /*result*/, const char** out) { return give(out, "fake failure"); }
CLEANS_UP(cuCtxGetCurrent, void** out) { return give(out, driver.current_context); }
CLEANS_UP(cuCtxSetCurrent, void* context) { return give(&driver.current_context, context); }
CLEANS_UP(cuMemFree_v2, void* memory) { return destroy(memory, "memory"); }
CLEANS_UP(cuMemFreeHost, void* memory) { return destroy(memory, "host memory"); }
CLEANS_UP(cuStreamDestroy_v2, void* stream) { return destroy(stream, "stream"); }
CLEANS_UP(cuEventDestroy_v2, void* event) { return destroy(event, "event"); }
CLEANS_UP(cuModuleUnload, void* module) { return destroy(module, "module"); }
CLEANS_UP(cuCtxSynchronize, ) {
  for (auto& [handle, object] : objects) {
    if (object.context == driver.current_context) object.busy_on.clear();
  }
  return 0;
}

/// For tests in other languages: the trace and the violations since the last call, one a line.
CLEANS_UP(fake_driver_take_trace, const char** out) {
  static std::string text;
  text.clear();
  for (const std::string& line : std::exchange(driver.trace, {})) text += line + '\n';
  for (const std::string& line : std::exchange(driver.violations, {})) text += line + '\n';
  return give(out, text.c_str());
}
