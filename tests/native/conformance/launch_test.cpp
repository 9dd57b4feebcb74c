// What a launch checks, and how it treats host memory.
#include <sys/mman.h>

#include "fixture.h"

namespace {

TEST_P(Conformance, NumbersAreConvertedWhenNothingIsLost) {
  const Handle fill = translate("Fill");
  Ints values(1);
  const auto run = [&](auto number) { return launch(stream, fill, 1, 1, {host(values), value(number)}); };
  ok(run(int64_t{INT32_MIN}));
  EXPECT_EQ(values[0], INT32_MIN);
  ok(run(-3.0));
  EXPECT_EQ(values[0], -3);
  EXPECT_TRUE(rejected(run(2147483648U), {"Fill", "'value'", "2147483648", "int32"}));
  EXPECT_TRUE(rejected(run(2147483648.0F), {"int32"}));
  EXPECT_TRUE(rejected(run(0.5), {"0.5"}));
  EXPECT_TRUE(rejected(run(__builtin_nan("")), {"nan"}));
  EXPECT_TRUE(rejected(run(true), {"bool"}));

  const Handle saxpy = translate("Saxpy");
  std::vector<float> x = {1};
  std::vector<float> y = {0};
  ok(launch(stream, saxpy, 1, 1, {value(0.1), host(x), host(y)}));
  EXPECT_EQ(y[0], 0.1F);
  EXPECT_TRUE(rejected(launch(stream, saxpy, 1, 1, {value(16777217), host(x), host(y)}), {"16777217", "float32"}));
}

TEST_P(Conformance, WrongArgumentsAreNamed) {
  const Handle fill = translate("Fill");
  const Handle buffer = allocate(16);
  const auto refused = [&](const cilica_argument& first, const char* words) {
    return rejected(launch(stream, fill, 1, 1, {first, value(1)}), {"Fill", "argument 1 ('values')", words});
  };
  EXPECT_TRUE(rejected(launch(stream, fill, 1, 1, {value(1)}), {"Fill", "takes 2", "values", "given 1"}));
  EXPECT_TRUE(refused(value(1), "but is a value"));
  EXPECT_TRUE(refused(array<float>(buffer, {4}), "array of float32"));
  EXPECT_TRUE(refused(array<int32_t>(buffer, {2, 2}), "rank 2"));
  EXPECT_TRUE(refused(array<int32_t>(buffer, {5}), "do not fit"));
  EXPECT_TRUE(refused(array<int32_t>(buffer, {1}, UINT64_MAX - 3), "do not fit"));
  EXPECT_TRUE(refused(array<int32_t>(buffer, {1}, 2), "aligned"));
  EXPECT_TRUE(refused(array<int32_t>(buffer, {uint64_t{1} << 62}), "limit is 2147483647"));
  EXPECT_TRUE(refused(array<int32_t>(0, {4}), "neither a buffer nor host memory"));
  EXPECT_TRUE(refused(array<int32_t>(buffer, {}), "data is null"));
  EXPECT_TRUE(refused(array<int32_t>(buffer, {1, 1, 1, 1}), "rank is 4"));
  cilica_argument untyped = array<int32_t>(buffer, {4});
  untyped.type = static_cast<cilica_type>(99);
  EXPECT_TRUE(refused(untyped, "not a cilica_type"));

  EXPECT_TRUE(
      rejected(launch(stream, translate("Poke"), 1, 1, {array<int32_t>(buffer, {65536, 65536}), value(0), value(0)}),
               {"65536 x 65536"}));
  struct Small {
    int32_t only;
  };
  EXPECT_TRUE(rejected(launch(stream, translate("Push"), 1, 1, {value(1), value(Small{}), array<Small>(buffer, {1})}),
                       {"'change'", "32 bytes", "4 bytes"}));
  expect_device_works();
}

TEST_P(Conformance, AFreedBufferIsNamed) {
  EXPECT_TRUE(failed(launch(stream, translate("Increment"), 1, 1, {array<int32_t>(allocate(4).release(), {1})}),
                     CILICA_ERROR_INVALID_HANDLE, {"Increment", "'values'", "buffer has been freed"}));
  expect_device_works();
}

TEST_P(Conformance, LaunchSizesAreChecked) {
  const Handle kernel = translate("Increment");
  Ints values(1);
  const auto run = [&](Size grid, Size block, uint32_t shared_bytes = 0) {
    return launch(stream, kernel, grid, block, {host(values)}, shared_bytes);
  };
  const uint32_t most = properties.max_threads_per_block;
  EXPECT_TRUE(rejected(run(1, most + 1), {"Increment", "block", "too large", std::to_string(most)}));
  EXPECT_TRUE(rejected(run(1, {most, 2}), {"block", "too large"}));
  EXPECT_TRUE(rejected(run(1, {1U << 31, 1U << 31, 4}), {"block", "too large"}));
  EXPECT_TRUE(rejected(run(1, {4, 0}), {"block", "empty"}));
  EXPECT_TRUE(rejected(run({1, properties.max_grid.y + 1}, 1), {"grid", "too large"}));
  EXPECT_TRUE(rejected(run(1U << 30, 2), {"grid", "too large"}));
  EXPECT_TRUE(rejected(run(1, 1, properties.shared_bytes_per_block + 1), {"shared memory", "too large"}));
  ok(run({1, 0}, 1));
  EXPECT_EQ(values[0], 0);
  expect_device_works();
}

TEST_P(Conformance, ArraysMayBeEmpty) {
  const Handle empty = allocate(0);
  ok(launch(stream, translate("Saxpy"), 1, 8, {value(1.0F), host<float>(nullptr, {0}), array<float>(empty, {0})}));
  EXPECT_EQ(cilica_stream_synchronize(stream), CILICA_OK);
}

TEST_P(Conformance, OverlappingHostArraysAreOneMemory) {
  const Handle kernel = translate("WriteThenRead");
  Ints values = counting(8);
  Ints seen(1);
  ok(launch(stream, kernel, 1, 1, {host(&values[1], {4}), host(&values[3], {4}), host(seen)}));
  EXPECT_EQ(seen[0], 77);
  EXPECT_EQ(values, (Ints{0, 1, 2, 77, 4, 5, 88, 7}));

  values = counting(4);
  ok(launch(stream, kernel, 1, 1, {host(values), host(values), host(&values[1], {1})}));
  EXPECT_EQ(values, (Ints{0, 0, 77, 88}));
}

TEST_P(Conformance, HostArraysThatAreOnlyReadAreNotWritten) {
  void* page = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(page, MAP_FAILED);
  Ints result(4, 1);
  ok(launch(stream, translate("Transpose"), 1, {2, 2},
            {host(static_cast<int32_t*>(page), {2, 2}), host(result.data(), {2, 2})}));
  EXPECT_EQ(result, Ints(4));
  munmap(page, 4096);
}

TEST_P(Conformance, QueuedWorkOutlivesItsHandles) {
  constexpr uint32_t kCount = 4096;
  const Handle result = allocate(4 * kCount);
  {
    const Handle other = make(cilica_stream_create, device);
    const Handle kernel = translate("Increment");
    const Handle work = allocate(4 * kCount);
    for (int i = 0; i < 5; ++i) ok(launch(other, kernel, kCount / 64, 64, {array<int32_t>(work, {kCount})}));
    ok(cilica_buffer_copy(other, result, 0, work, 0, 4 * kCount));
  }
  ok(cilica_device_synchronize(device));
  EXPECT_EQ(download(result), Ints(kCount, 5));
}

TEST_P(Conformance, LongQueuesKeepTheirOrder) {
  const Handle kernel = translate("Increment");
  ok(cilica_kernel_prepare(kernel, device, nullptr));
  const Handle counters = allocate(16);
  for (int i = 0; i < 1500; ++i) ok(launch(stream, kernel, 2, 2, {array<int32_t>(counters, {4})}));
  EXPECT_EQ(download(counters), Ints(4, 1500));
}

}  // namespace
