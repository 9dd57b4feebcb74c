// Released memory is lent again. Its next owner must never see the last one's values or queued work.
#include "fixture.h"

namespace {

constexpr uint32_t kCount = 4096;

TEST_P(Conformance, ANewBufferIsZeroedOnEveryStreamWhateverWasQueuedOnTheOldOne) {
  const Handle fill = translate("Fill");
  std::vector<Handle> streams;
  for (uint32_t round = 0; round < 24; ++round) {
    if (round % 8 == 4) streams.push_back(make(cilica_stream_create, device));
    const auto pick = [&](uint32_t turn) -> cilica_stream {
      const size_t number = turn % (streams.size() + 1);
      return number == 0 ? stream : streams[number - 1];
    };
    {
      const Handle old = allocate(4 * kCount);
      for (int i = 0; i < 3; ++i)
        ok(launch(pick(round), fill, kCount / 64, 64, {array<int32_t>(old, {kCount}), value(9)}));
    }
    const Handle fresh = allocate(4 * kCount);
    ok(launch(pick(round + 1), fill, 1, 64, {array<int32_t>(fresh, {kCount}), value(1)}));
    ok(launch(pick(round + 2), fill, 1, 64, {array<int32_t>(fresh, {64}, 256), value(1)}));
    ok(cilica_device_synchronize(device));
    Ints expected(128, 1);
    expected.resize(kCount);
    ASSERT_TRUE(download(fresh) == expected) << round;
  }
}

TEST_P(Conformance, AWriteOfPartOfANewBufferLeavesZerosInTheRest) {
  upload(Ints(4, 9)).release();
  const Handle buffer = allocate(16);
  const Ints three(3, 5);
  ok(cilica_buffer_write(stream, buffer, 0, three.data(), 12));
  EXPECT_EQ(download(buffer), (Ints{5, 5, 5, 0}));
}

TEST_P(Conformance, ASharedAddressHasItsZerosAlready) {
  if (properties.kind == CILICA_DEVICE_OPENCL) GTEST_SKIP() << "OpenCL memory has no address.";
  upload(Ints(kCount, 9)).release();
  const Handle buffer = allocate(4 * kCount);
  uint64_t address = 0;
  ok(cilica_buffer_get_address(buffer, &address));
  EXPECT_TRUE(download(make(cilica_buffer_wrap, device, address, 4 * kCount)) == Ints(kCount));
}

}  // namespace
