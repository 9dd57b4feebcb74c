// What the library does with the host's memory. This program has a malloc of its own, which counts and can fail.
#include <malloc.h>

#include "support.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void* __libc_malloc(size_t size);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace {

thread_local int64_t calls_until_failure = 0;

}  // namespace

extern "C" [[gnu::visibility("default")]] void* malloc(size_t size) noexcept {
  if (calls_until_failure == 0) return __libc_malloc(size);
  return --calls_until_failure == 0 ? nullptr : __libc_malloc(size);
}

namespace {

int64_t bytes_in_use() {
  const struct mallinfo2 now = mallinfo2();
  return static_cast<int64_t>(now.uordblks + now.hblkhd);
}

class HostMemory : public testing::Test {
 protected:
  /// After a first batch, which fills caches, another must leave next to nothing.
  template <typename Body>
  static void expect_flat(int times, Body body) {
    constexpr int64_t kSlack = 64 << 10;
    for (int i = 0; i < times / 10; ++i) body();
    const int64_t before = bytes_in_use();
    for (int i = 0; i < times; ++i) body();
    EXPECT_LT(bytes_in_use() - before, kSlack);
  }

  /// Fails one allocation of the job after another. The job gives the first status that is not CILICA_OK.
  template <typename Job>
  static int count_failures(int64_t step, Job job) {
    int failures = 0;
    for (int64_t call = 1, left = 0; left == 0; call += step) {
      calls_until_failure = call;
      const cilica_status status = job();
      left = std::exchange(calls_until_failure, 0);
      if (status == CILICA_OK) continue;
      EXPECT_TRUE(failed(status, CILICA_ERROR_OUT_OF_MEMORY, {"memory"})) << "at allocation " << call;
      ++failures;
    }
    return failures;
  }

  Handle device = make(cilica_device_open, CILICA_DEVICE_CPU, 0U);
  Handle stream = make(cilica_device_get_stream, device);
  Handle kernel = translate("Increment");
};

TEST_F(HostMemory, AMillionLaunchesLeaveItFlat) {
  const Handle cells = make(cilica_buffer_create, device, 64U, 0U);
  const std::vector arguments{array<int32_t>(cells, {16})};
  expect_flat(1'000'000, [&] { ok(launch(stream, kernel, 1, 16, arguments)); });
}

TEST_F(HostMemory, TenThousandModulesLeaveItFlat) {
  expect_flat(10'000, [] { kernel_assembly(); });
  Ints cells(16);
  expect_flat(200, [&] { ok(launch(stream, translate("Increment"), 1, 16, {host(cells)})); });
}

TEST_F(HostMemory, AFailureOfAnyAllocationOfAJobIsReportedAndLeaksNothing) {
  Ints cells(64);
  const cilica_argument on_host = host(cells);
  cilica_argument on_device = array<int32_t>(0, {64});
  const cilica_launch_descriptor first{sizeof first, {4, 1, 1}, {16, 1, 1}, 0, 1, &on_host};
  const cilica_launch_descriptor second{sizeof second, {4, 1, 1}, {16, 1, 1}, 0, 1, &on_device};
  const cilica_sort_descriptor sort{sizeof sort, 0, &on_device, nullptr, nullptr};
  const auto job = [&] {
    Handle own;
    Handle graph;
    Handle buffer;
    Handle pinned;
    Handle event;
    cilica_status status = CILICA_OK;
    const auto then = [&](auto function, auto... arguments) {
      status = status == CILICA_OK ? function(arguments...) : status;
    };
    then(cilica_stream_create, +device, own.out());
    then(cilica_graph_create, +device, graph.out());
    then(cilica_buffer_create, +device, 256, 0, buffer.out());
    then(cilica_pinned_create, +device, 256, pinned.out());
    on_device.buffer = buffer;
    then(cilica_launch, +own, +kernel, &first);
    then(cilica_buffer_write, +own, +buffer, 0, cells.data(), 256);
    then(cilica_launch, +graph, +kernel, &second);
    then(cilica_buffer_read_async, +graph, +buffer, 0, +pinned, 0, 256);
    then(cilica_graph_replay, +graph, +own);
    then(cilica_sort, +own, &sort);
    then(cilica_event_record, +own, event.out());
    then(cilica_event_synchronize, +event);
    return status;
  };
  ok(job());
  EXPECT_GT(count_failures(1, job), 20);
  const int64_t before = bytes_in_use();
  for (int again = 0; again < 20; ++again) count_failures(1, job);
  EXPECT_LT(bytes_in_use() - before, 16 << 10);
}

TEST_F(HostMemory, AFailureWhileTranslatingIsReported) {
  const std::string path = beside_tests("ConformanceKernels.dll");
  auto descriptor = sized<cilica_assembly_descriptor>();
  descriptor.path = path.c_str();
  const auto job = [&] {
    Handle module;
    Handle saxpy;
    cilica_status status = cilica_module_open_assembly(&descriptor, module.out());
    if (status == CILICA_OK) status = cilica_kernel_create(module, "Saxpy", saxpy.out());
    const char* text = nullptr;
    return status == CILICA_OK ? cilica_kernel_get_code(saxpy, CILICA_LANGUAGE_PTX, 0, &text) : status;
  };
  ok(job());
  EXPECT_GT(count_failures(97, job), 20);
  ok(job());
}

}  // namespace
