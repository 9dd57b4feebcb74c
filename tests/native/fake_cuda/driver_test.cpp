// How we call the CUDA driver, and what we do when it fails. Results are the conformance suite's business.
#include <cstdlib>
#include <cstring>
#include <iostream>

#include "fake_driver.h"
#include "sources.h"
#include "support.h"

namespace {

FakeDriver& driver = fake_driver();

Handle open_gpu(uint32_t index) { return make(cilica_device_open, CILICA_DEVICE_CUDA, index); }

/// A process discovers its devices once, so each of these needs a new one.
[[noreturn]] void exit_with_device_count() {
  std::cerr << report(CILICA_DEVICE_CUDA);
  std::exit(static_cast<int>(count_devices(CILICA_DEVICE_CUDA)));
}

TEST(DiscoveryDeathTest, ABrokenDriverHasNoDevicesAndAReason) {
  EXPECT_EXIT((driver.failures["cuInit"] = 34, exit_with_device_count()), testing::ExitedWithCode(0), "stub");
  EXPECT_EXIT((driver.failures["cuInit"] = 100, exit_with_device_count()), testing::ExitedWithCode(0), "VISIBLE");
  EXPECT_EXIT((driver.version = 8000, exit_with_device_count()), testing::ExitedWithCode(0), "8.0.*Update");
  EXPECT_EXIT((driver.failures["cuDeviceGetName"] = 999, exit_with_device_count()), testing::ExitedWithCode(0),
              "left out");
}

TEST(DiscoveryDeathTest, OpeningADeviceMakesNoContext) {
  EXPECT_EXIT((properties_of(open_gpu(0)), std::exit(driver.retained_contexts)), testing::ExitedWithCode(0), "");
}

/// Every test must keep the driver's rules, leak nothing and leave the caller's context current.
class FakeCuda : public testing::Test {
 protected:
  void SetUp() override {
    device_ = open_gpu(0);
    live_before_ = driver.live_objects;
    driver.current_context = this;
    stream = make(cilica_stream_create, device_);
  }

  void TearDown() override {
    driver.failures.clear();
    driver.argument_sizes.clear();
    stream.release();
    ok(cilica_device_release_spare_memory(device_));
    ok(cilica_cache_clear());
    EXPECT_EQ(driver.live_objects, live_before_);
    EXPECT_EQ(driver.current_context, this);
    EXPECT_EQ(std::exchange(driver.violations, {}), std::vector<std::string>());
  }

  [[nodiscard]] cilica_device device() const { return device_; }

  Handle stream;

 private:
  Handle device_;
  int live_before_ = 0;
};

template <typename T>
std::string bytes_of(const T& given) {
  return {reinterpret_cast<const char*>(&given), sizeof given};
}

void do_everything(cilica_device device) {
  const Handle stream = make(cilica_stream_create, device);
  const Handle kernel = from_source(CILICA_LANGUAGE_PTX, kPtx, "add");
  const Handle buffer = make(cilica_buffer_create, device, 64U, 0U);
  const Handle pinned = make(cilica_pinned_create, device, 64U);
  const Handle start = make(cilica_event_record, stream);
  Ints values(4);
  ok(cilica_buffer_write(stream, buffer, 0, values.data(), 16));
  ok(cilica_buffer_copy(stream, buffer, 4, buffer, 0, 32));
  ok(cilica_buffer_write_async(stream, buffer, 0, pinned, 0, 64));
  ok(launch(stream, kernel, 1, 4, {host(values), value(1), value(1.0F)}, 60000));
  ok(cilica_stream_wait_event(stream, start));
  double seconds = 0;
  ok(cilica_event_get_elapsed(start, make(cilica_event_record, stream), &seconds));
  EXPECT_EQ(seconds, 0.25);
  const Handle graph = make(cilica_graph_create, device);
  for (const cilica_stream each : std::array<cilica_stream, 3>{stream, graph, graph})
    ok(launch(each, kernel, 1, 4, {array<int32_t>(buffer, {4}), value(1), value(1.0F)}));
  ok(cilica_graph_replay(graph, stream));
}

TEST_F(FakeCuda, AFailureOfAnyCallIsReportedAndLeaksNothing) {
  const int live = driver.live_objects;
  int failures = 0;
  for (int call = 1; driver.calls_until_failure == 0; ++call) {
    driver.calls_until_failure = call;
    try {
      do_everything(device());
    } catch (const std::runtime_error& error) {
      ++failures;
      EXPECT_TRUE(contains(error.what(), "Status 8: CUDA could not")) << error.what();
    }
    ok(cilica_device_release_spare_memory(device()));
    ASSERT_EQ(driver.live_objects, live) << "after a failure of call " << call;
  }
  driver.calls_until_failure = 0;
  EXPECT_GT(failures, 25);
}

TEST_F(FakeCuda, ArgumentsAndSizesReachTheDriver) {
  const Handle kernel = from_source(
      CILICA_LANGUAGE_PTX, ".entry k(.param .u8 a, .param .align 4 .b8 b[12], .param .f64 c,\n.param .b32 d) {}", "k");
  const std::array<int32_t, 3> triple = {1, 2, 3};
  driver.argument_sizes = {1, 12, 8, 4};
  ok(launch(stream, kernel, {2, 3, 4}, {5, 6, 7}, {value(true), value(triple), value(3), value(1.5F)}, 8));
  EXPECT_EQ(driver.last_launch, (std::array<unsigned, 7>{2, 3, 4, 5, 6, 7, 8}));
  EXPECT_EQ(driver.last_arguments, (std::vector{bytes_of(true), bytes_of(triple), bytes_of(3.0), bytes_of(1.5F)}));
  EXPECT_TRUE(rejected(launch(stream, kernel, 1, 1, {value(true), value(1), value(3), value(1)}), {"'b'", "12 bytes"}));
  EXPECT_TRUE(rejected(launch(stream, kernel, 1, 513, {value(true), value(triple), value(3), value(1.5F)}),
                       {"this kernel allows 512"}));
}

TEST_F(FakeCuda, BorrowedMemoryIsUsedInPlaceAndNotFreed) {
  const Handle owner = make(cilica_buffer_create, device(), 16U, 0U);
  uint64_t address = 0;
  ok(cilica_buffer_get_address(owner, &address));
  const int32_t written = 7;
  ok(cilica_buffer_write(stream, make(cilica_buffer_wrap, device(), address + 4, 4U), 0, &written, 4));
  Ints values(4);
  ok(cilica_buffer_read(stream, owner, 0, values.data(), 16));
  EXPECT_EQ(values, (Ints{0, 7, 0, 0}));

  cilica_buffer refused = 0;
  EXPECT_TRUE(rejected(cilica_buffer_wrap(device(), reinterpret_cast<uintptr_t>(values.data()), 4, &refused),
                       {"not in the memory"}));
  EXPECT_TRUE(
      rejected(cilica_buffer_wrap(open_gpu(FakeDriver::kFutureDevice), address, 4, &refused), {"not in the memory"}));
}

TEST_F(FakeCuda, NativeStreamsAreOrderedWithOursAndNotDestroyed) {
  uint64_t native = 0;
  ok(cilica_stream_get_native(stream, &native));
  const std::string ours = std::to_string(native);
  driver.trace.clear();
  ok(cilica_stream_wait_native(stream, 1));
  ok(launch(make(cilica_stream_wrap, device(), native), from_source(CILICA_LANGUAGE_PTX, ".entry k() {}", "k"), 1, 1,
            {}));
  ok(cilica_stream_hold_native(stream, 2));
  EXPECT_EQ(driver.trace, (std::vector{ours + " waits for 1", "launch on " + ours, "2 waits for " + ours}));
}

TEST_F(FakeCuda, AnEventThatIsNotReachedIsNoError) {
  driver.failures["cuEventQuery"] = 600;
  uint32_t is_reached = 1;
  ok(cilica_event_is_reached(make(cilica_event_record, stream), &is_reached));
  EXPECT_EQ(is_reached, 0U);
}

TEST_F(FakeCuda, JitFailuresAreExplained) {
  const Handle kernel = from_source(CILICA_LANGUAGE_PTX, std::string(kPtx) + "misspelt", "add");
  EXPECT_TRUE(failed(cilica_kernel_prepare(kernel, device(), nullptr), CILICA_ERROR_COMPILE, {"line 3: syntax error"}));
  driver.failures["cuModuleLoadDataEx"] = 221;
  EXPECT_TRUE(failed(cilica_kernel_prepare(kernel, device(), nullptr), CILICA_ERROR_DRIVER, {"ptxjitcompiler"}));
  driver.failures["cuModuleLoadDataEx"] = 222;
  EXPECT_TRUE(
      failed(cilica_kernel_prepare(kernel, device(), nullptr), CILICA_ERROR_COMPILE, {"newer than the driver"}));
  driver.failures["cuModuleLoadDataEx"] = 223;
  EXPECT_TRUE(failed(cilica_kernel_prepare(kernel, device(), nullptr), CILICA_ERROR_DRIVER, {"CUDA_DISABLE_JIT"}));
}

TEST_F(FakeCuda, AFutureGpuGetsPtxThatItsDriverKnows) {
  const Handle future = open_gpu(FakeDriver::kFutureDevice);
  EXPECT_EQ(properties_of(future).version_major, 25U);
  ok(cilica_kernel_prepare(translate("Saxpy"), future, nullptr));
  const auto number_after = [](const std::string& key) {
    return std::stod(driver.last_ptx.substr(driver.last_ptx.find(key) + key.size()));
  };
  EXPECT_LE(number_after(".version "), 8.4);
  EXPECT_LE(number_after(".target sm_"), 90);
}

TEST_F(FakeCuda, AStickyErrorLosesThatDeviceAlone) {
  const Handle spare = open_gpu(FakeDriver::kSpareDevice);
  const Handle doomed = make(cilica_stream_create, spare);
  Handle buffer = make(cilica_buffer_create, spare, 4U, CILICA_BUFFER_UNINITIALIZED);
  driver.failures["cuStreamSynchronize"] = 700;
  EXPECT_TRUE(failed(cilica_stream_synchronize(doomed), CILICA_ERROR_DEVICE_LOST, {"700", "restart"}));
  driver.failures.clear();
  EXPECT_TRUE(failed(cilica_buffer_clear(doomed, buffer, 0, 4), CILICA_ERROR_DEVICE_LOST, {"700"}));
  EXPECT_EQ(cilica_stream_synchronize(stream), CILICA_OK);
  buffer.release();
  ok(cilica_device_release_spare_memory(spare));
}

TEST_F(FakeCuda, ReleasedMemoryIsLentAgainWithNoCallOfTheDriver) {
  ok(cilica_buffer_clear(stream, make(cilica_buffer_create, device(), 1000U, 0U), 0, 4));
  driver.calls_until_failure = 1;
  for (const uint64_t size : {1000, 900, 1000}) make(cilica_buffer_create, device(), size, 0U);
  EXPECT_EQ(std::exchange(driver.calls_until_failure, 0), 1);
}

TEST_F(FakeCuda, WithTwoStreamsMemoryIsLentAgainOnlyOnceBothHavePassedItsRelease) {
  const Handle other = make(cilica_stream_create, device());
  ok(cilica_buffer_clear(other, make(cilica_buffer_create, device(), 1000U, 0U), 0, 4));
  const auto is_lent_again = [&] {
    driver.failures["cuMemAlloc_v2"] = 999;
    Handle buffer;
    return cilica_buffer_create(device(), 1000, 0, buffer.out()) == CILICA_OK;
  };
  driver.failures["cuEventQuery"] = 600;
  ok(cilica_stream_synchronize(stream));
  EXPECT_FALSE(is_lent_again());
  EXPECT_FALSE(is_lent_again());
  driver.failures.clear();
  EXPECT_TRUE(is_lent_again());
}

TEST_F(FakeCuda, SpareMemoryIsGivenBackWhenMemoryRunsOutAndIsBounded) {
  const size_t all = std::exchange(driver.memory_bytes, 4000);
  make(cilica_buffer_create, device(), 3000U, 0U);
  make(cilica_buffer_create, device(), 2000U, 0U);
  driver.memory_bytes = all;
  ok(cilica_device_release_spare_memory(device()));

  const int live = driver.live_objects;
  {
    std::vector<Handle> buffers(3);
    for (Handle& each : buffers) each = make(cilica_buffer_create, device(), all / 16, 0U);
  }
  EXPECT_EQ(driver.live_objects, live + 2);
}

TEST_F(FakeCuda, LaunchesInARowAreReplayedAsOneGraph) {
  uint64_t native = 0;
  ok(cilica_stream_get_native(stream, &native));
  const Handle graph = make(cilica_graph_create, device());
  const Handle kernel = from_source(CILICA_LANGUAGE_PTX, ".entry k() {}", "k");
  for (int i = 0; i < 3; ++i) ok(launch(graph, kernel, 1, 1, {}));
  driver.trace.clear();
  for (int i = 0; i < 2; ++i) ok(cilica_graph_replay(graph, stream));
  EXPECT_EQ(driver.trace, std::vector(2, "graph of 3 on " + std::to_string(native)));
}

TEST_F(FakeCuda, ABinaryIsKeptOnDiskAndRebuiltIfTheDriverRefusesIt) {
  const auto compiles = [&] {
    driver.last_ptx.clear();
    ok(cilica_kernel_prepare(translate("Saxpy"), device(), nullptr));
    return !driver.last_ptx.empty();
  };
  EXPECT_TRUE(compiles());
  EXPECT_FALSE(compiles());
  driver.takes_binaries = false;
  driver.failures["cuLinkComplete"] = 999;
  EXPECT_TRUE(compiles());
  driver.takes_binaries = true;
}

}  // namespace

int main(int argc, char** argv) {
  unsetenv("CILICA_DEVICE");
  unsetenv("CILICA_CACHE_MB");
  setenv("CILICA_CACHE_DIR", beside_tests("fake_cuda/cache").c_str(), 1);
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
