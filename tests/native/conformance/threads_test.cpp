// The library as a guest in a process with threads, forks and settings of its own.
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <filesystem>
#include <fstream>
#include <future>
#include <thread>

#include "fixture.h"

namespace {

/// Whether `body` returns true in a forked child.
template <typename Body>
bool holds_in_child(Body body) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(body() ? 0 : 1);
  }
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

TEST_P(Conformance, ManyThreadsShareAKernel) {
  const Handle kernel = translate("Fill");
  std::vector<std::future<void>> threads(6);
  for (int id = 0; id < 6; ++id) {
    threads[id] = std::async(std::launch::async, [&, id] {
      const Handle own = make(id % 2 == 0 ? cilica_stream_create : cilica_device_get_stream, device);
      for (int round = 0; round < 40; ++round) {
        Ints values(round % 8 == 0 ? 4096 : 32);
        ok(launch(own, kernel, values.size() / 16, 16, {host(values), value(id * 100 + round)}));
        ASSERT_EQ(values, Ints(values.size(), id * 100 + round));
        ok(cilica_device_synchronize(device));
      }
    });
  }
  for (auto& thread : threads) thread.get();
}

class CpuDevice : public testing::Test {
 protected:
  /// Large enough for the pool.
  [[nodiscard]] bool counts_once() const {
    Ints values(1 << 20);
    return launch(stream, kernel, 4096, 256, {host(values)}) == CILICA_OK && values == Ints(1 << 20, 1);
  }

  Handle stream = make(cilica_device_get_stream, make(cilica_device_open, CILICA_DEVICE_CPU, 0U));
  Handle kernel = translate("Increment");
};

TEST_F(CpuDevice, WorksAfterAForkInTheMiddleOfALaunch) {
  ASSERT_TRUE(counts_once());
  std::atomic<bool> stop = false;
  auto busy = std::async(std::launch::async, [&] {
    while (!stop) EXPECT_TRUE(counts_once());
  });
  for (int i = 0; i < 10; ++i) EXPECT_TRUE(holds_in_child([&] { return counts_once(); }));
  stop = true;
  busy.get();
}

TEST_F(CpuDevice, IgnoresAndKeepsTheCallersRoundingMode) {
  const Handle saxpy = translate("Saxpy");
  std::vector<float> x(1 << 18, 1e-10F);
  std::vector<float> y(x.size(), 1);
  ok(launch(stream, saxpy, 1, 1, {value(0.0F), host(x), host(y)}));
  std::fesetround(FE_UPWARD);
  const cilica_status status = launch(stream, saxpy, 1024, 256, {value(1.0F), host(x), host(y)});
  const volatile float one = 1;
  const volatile float rounded_up = one + x[0];
  std::fesetround(FE_TONEAREST);
  ok(status);
  EXPECT_GT(+rounded_up, 1);
  EXPECT_TRUE(y == std::vector<float>(y.size(), 1));
}

/// A forked child starts a pool of its own, and has no other threads.
class FreshPool : public CpuDevice {
 protected:
  void SetUp() override {
    const Handle device = make(cilica_device_open, CILICA_DEVICE_CPU, 0U);
    cores = properties_of(device).processor_count;
    if (cores == 1) GTEST_SKIP() << "The process has one core.";
    ok(cilica_kernel_prepare(kernel, device, nullptr));
  }

  static void pin_this_thread() {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
  }

  /// One line of the status of each thread but the main one.
  static std::vector<std::string> of_workers(const std::string& key) {
    std::vector<std::string> lines;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
      if (task.path().filename() != std::to_string(getpid())) lines.push_back(line_of(task.path(), key));
    }
    return lines;
  }

  static std::string line_of(const std::filesystem::path& task, const std::string& key) {
    std::ifstream status(task / "status");
    std::string line;
    while (std::getline(status, line) && !line.starts_with(key)) {
    }
    return line;
  }

  /// The child's alarm ends a wait that would never end.
  void wait_for_workers(const std::string& key, const std::string& line) const {
    while (of_workers(key) != std::vector(cores - 1, line)) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

  uint32_t cores = 0;
};

TEST_F(FreshPool, HasNoWorkersInAProcessWithOneCore) {
  EXPECT_TRUE(holds_in_child([&] {
    pin_this_thread();
    return counts_once() && of_workers("State").empty();
  }));
}

TEST_F(FreshPool, UsesTheProcessesCoresWhenAPinnedThreadStartsIt) {
  EXPECT_TRUE(holds_in_child([&] {
    bool counted = false;
    std::thread([&] {
      pin_this_thread();
      counted = counts_once();
    }).join();
    wait_for_workers("Cpus_allowed_list", line_of("/proc/self", "Cpus_allowed_list"));
    return counted;
  }));
}

TEST_F(FreshPool, SleepsWhenIdle) {
  EXPECT_TRUE(holds_in_child([&] {
    const bool counted = counts_once();
    // A worker that polled would be seen asleep too, but would go to sleep again and again.
    for (std::vector<std::string> naps; naps != of_workers("voluntary_ctxt_switches");) {
      wait_for_workers("State", "State:\tS (sleeping)");
      naps = of_workers("voluntary_ctxt_switches");
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return counted && counts_once();
  }));
}

TEST_F(FreshPool, OthersTakeTheShareOfAThreadThatIsHeldUp) {
  Ints done(2);
  const uint32_t blocks = 4 * cores;
  ok(launch(stream, translate("OutlastOtherBlocks"), blocks, 1, {host(done)}));
  EXPECT_EQ(done[1], blocks - 1);
}

TEST_P(HandWritten, AForkedChildIsToldThatTheDriverIsGone) {
  Handle buffer = allocate(4);
  EXPECT_TRUE(holds_in_child([&] {
    return failed(cilica_buffer_clear(stream, buffer, 0, 4), CILICA_ERROR_DEVICE_LOST, {"fork", "spawn"}) &&
           cilica_release(buffer) == CILICA_OK && cilica_release(stream) == CILICA_OK &&
           count_devices(properties.kind) == 0;
  }));
  EXPECT_EQ(download(buffer), Ints(1));
}

}  // namespace
