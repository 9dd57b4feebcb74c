// Devices, buffers, copies, streams and events.
#include <algorithm>
#include <cstring>

#include "fixture.h"

namespace {

using Bytes = std::vector<uint8_t>;

int32_t* pointer_of(cilica_pinned pinned) {
  void* pointer = nullptr;
  ok(cilica_pinned_get_pointer(pinned, &pointer));
  return static_cast<int32_t*>(pointer);
}

TEST_P(Conformance, OnlyTheCpuDevicesBuffersHaveHostPointers) {
  const Handle buffer = make(cilica_buffer_create, device, uint64_t{4}, 0U);
  const int32_t value = 42;
  ok(cilica_buffer_write(stream, buffer, 0, &value, sizeof value));
  void* pointer = nullptr;
  const cilica_status status = cilica_buffer_get_host_pointer(buffer, &pointer);
  if (properties.kind != CILICA_DEVICE_CPU) {
    EXPECT_TRUE(failed(status, CILICA_ERROR_INVALID_ARGUMENT, {"no address"}));
    return;
  }
  ok(status);
  EXPECT_EQ(*static_cast<int32_t*>(pointer), value);
}

TEST_P(Conformance, PropertiesAreFilledIn) {
  EXPECT_EQ(properties.kind, GetParam().kind);
  EXPECT_EQ(properties.index, GetParam().index);
  for (const char* text : {properties.name, properties.platform, properties.driver_version}) EXPECT_STRNE(text, "");
  EXPECT_GE(properties.memory_bytes, properties.max_buffer_bytes);
  EXPECT_GE(properties.shared_bytes_per_block, 16384U);
  EXPECT_GE(properties.max_threads_per_block, properties.max_block.x);
  EXPECT_GE(properties.processor_count, 1U);
  uint64_t free = 0;
  ok(cilica_device_get_free_memory(device, &free));
  EXPECT_GT(free, 0U);
  EXPECT_LE(free, properties.memory_bytes);
}

TEST_P(Conformance, NewBuffersAreZeroedEvenWhereMemoryIsReused) {
  for (const size_t size : {0, 1, 13, 4096, 100001}) {
    upload(Bytes(size, 0xAB)).release();
    EXPECT_EQ(download<uint8_t>(allocate(size)), Bytes(size));
  }
}

TEST_P(Conformance, WritesReadsAndClearsTouchTheirRangeAlone) {
  const Handle buffer = upload(counting<uint8_t>(12));
  ok(cilica_buffer_write(stream, buffer, 1, Bytes{90, 91}.data(), 2));
  ok(cilica_buffer_clear(stream, buffer, 5, 3));
  ok(cilica_buffer_write(stream, buffer, 12, nullptr, 0));
  ok(cilica_buffer_clear(stream, buffer, 12, 0));
  Bytes read(10, 255);
  ok(cilica_buffer_read(stream, buffer, 1, read.data(), 9));
  EXPECT_EQ(read, (Bytes{90, 91, 3, 4, 0, 0, 0, 8, 9, 255}));
}

TEST_P(Conformance, CopiesOfManyMegabytesKeepEveryByte) {
  const Ints values = counting((9 << 20) / 2 + 3);
  const uint64_t size = (values.size() * sizeof(int32_t)) - 1;
  const Handle buffer = allocate(size + 3);
  ok(cilica_buffer_write(stream, buffer, 3, values.data(), size));
  Ints read(values.size());
  ok(cilica_buffer_read(stream, buffer, 3, read.data(), size));
  EXPECT_TRUE(read == values);
}

TEST_P(Conformance, CopiesBetweenBuffers) {
  const Handle destination = allocate(20);
  ok(cilica_buffer_copy(stream, destination, 4, upload(counting(6)), 8, 12));
  EXPECT_EQ(download(destination), (Ints{0, 2, 3, 4, 0}));
}

TEST_P(Conformance, OverlappingCopiesActLikeMemmove) {
  for (const size_t count : {10, 1200000}) {
    for (const auto& [to, from] : {std::pair(0, 3), {3, 0}, {2, 2}}) {
      Ints expected = counting(count + 3);
      const Handle buffer = upload(expected);
      ok(cilica_buffer_copy(stream, buffer, 4 * to, buffer, 4 * from, 4 * count));
      std::memmove(&expected[to], &expected[from], 4 * count);
      EXPECT_TRUE(download(buffer) == expected) << count << " from " << from << " to " << to;
    }
  }
}

TEST_P(Conformance, RangesAreChecked) {
  const Handle buffer = allocate(16);
  const Handle pinned = make(cilica_pinned_create, device, 8U);
  Bytes bytes(32);
  EXPECT_TRUE(rejected(cilica_buffer_write(stream, buffer, 1, bytes.data(), 16), {"16 bytes at offset 1", "has 16"}));
  EXPECT_TRUE(rejected(cilica_buffer_read(stream, buffer, UINT64_MAX, bytes.data(), 2), {"do not fit"}));
  EXPECT_TRUE(rejected(cilica_buffer_read(stream, buffer, 0, nullptr, 2), {"destination"}));
  EXPECT_TRUE(rejected(cilica_buffer_clear(stream, buffer, 2, UINT64_MAX), {"do not fit"}));
  EXPECT_TRUE(rejected(cilica_buffer_copy(stream, buffer, 0, buffer, 9, 8), {"offset 9"}));
  EXPECT_TRUE(rejected(cilica_buffer_write_async(stream, buffer, 0, pinned, 0, 9), {"pinned memory"}));
  EXPECT_TRUE(rejected(cilica_buffer_read_async(stream, buffer, 0, pinned, 4, 8), {"pinned memory"}));
}

TEST_P(Conformance, TooMuchMemoryIsAnErrorThatPasses) {
  Handle memory;
  for (const uint64_t size : {properties.max_buffer_bytes + 1, UINT64_MAX}) {
    EXPECT_TRUE(failed(cilica_buffer_create(device, size, 0, memory.out()), CILICA_ERROR_OUT_OF_MEMORY, {"bytes"}));
    EXPECT_TRUE(failed(cilica_pinned_create(device, size, memory.out()), CILICA_ERROR_OUT_OF_MEMORY, {"bytes"}));
  }
  EXPECT_EQ(download(upload(counting(4))), counting(4));
}

TEST_P(Conformance, EventsOrderAsynchronousCopiesOnTwoStreams) {
  constexpr size_t kCount = 500000;
  Handle source = make(cilica_pinned_create, device, 4 * kCount + 4);
  const Handle result = make(cilica_pinned_create, device, 4 * kCount + 8);
  Handle buffer = allocate(4 * kCount);
  const Handle second = make(cilica_device_get_stream, device);
  std::iota(pointer_of(source), pointer_of(source) + kCount + 1, 0);

  const Handle start = make(cilica_event_record, stream);
  ok(cilica_buffer_write_async(stream, buffer, 0, source, 4, 4 * kCount));
  ok(cilica_stream_wait_event(second, make(cilica_event_record, stream)));
  ok(cilica_buffer_read_async(second, buffer, 0, result, 8, 4 * kCount));
  const Handle end = make(cilica_event_record, second);
  source.release();
  buffer.release();
  ok(cilica_event_synchronize(end));

  Ints expected = counting(kCount + 2, -1);
  expected[0] = 0;
  EXPECT_TRUE(std::equal(expected.begin(), expected.end(), pointer_of(result)));
  uint32_t is_reached = 0;
  ok(cilica_event_is_reached(end, &is_reached));
  EXPECT_EQ(is_reached, 1U);
  double seconds = 0;
  ok(cilica_event_get_elapsed(start, end, &seconds));
  EXPECT_GT(seconds, 0);
}

TEST_P(Conformance, TheDeviceWaitsForAllItsStreams) {
  const Handle buffer = upload(counting(100000));
  const Handle result = make(cilica_pinned_create, device, 400000U);
  ok(cilica_buffer_read_async(stream, buffer, 0, result, 0, 400000));
  ok(cilica_device_synchronize(device));
  EXPECT_EQ(pointer_of(result)[99999], 99999);
}

TEST_P(Conformance, ObjectsOfAnotherDeviceAreRejected) {
  const Handle other = another_device();
  if (other == 0) GTEST_SKIP() << "This machine has only one device.";
  const Handle foreign = make(cilica_buffer_create, other, 16U, 0U);
  const Handle event = make(cilica_event_record, make(cilica_device_get_stream, other));
  double seconds = 0;
  EXPECT_TRUE(rejected(cilica_buffer_clear(stream, foreign, 0, 4), {"buffer", "another device", properties.name}));
  EXPECT_TRUE(rejected(cilica_buffer_write_async(stream, allocate(4), 0, make(cilica_pinned_create, other, 4U), 0, 4),
                       {"pinned memory", "another device"}));
  EXPECT_TRUE(rejected(cilica_stream_wait_event(stream, event), {"event", "another device"}));
  EXPECT_TRUE(
      rejected(cilica_event_get_elapsed(event, make(cilica_event_record, stream), &seconds), {"another device"}));
  EXPECT_TRUE(rejected(launch(stream, translate("Increment"), 1, 1, {array<int32_t>(foreign, {4})}),
                       {"Increment", "values", "another device"}));
}

}  // namespace
