// The library as a guest in a process with threads, forks and settings of its own.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <future>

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
