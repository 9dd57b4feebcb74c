// Translated kernels give the results that their source means.
#include <algorithm>
#include <cmath>

#include "fixture.h"

namespace {

struct Particle {
  uint8_t tag;
  double mass;
  int16_t charge;
  float speed;
  bool alive;

  bool operator==(const Particle&) const = default;
};

TEST_P(Conformance, SaxpyLeavesItsNeighboursAlone) {
  constexpr size_t kCount = 1001;
  const std::vector<float> x = counting(kCount, 0.1F);
  std::vector<float> y = counting(kCount + 6, 0.7F);
  const Handle buffer = upload(y);
  ok(launch(stream, translate("Saxpy"), 16, 64,
            {value(1.3F), array<float>(upload(x), {kCount}), array<float>(buffer, {kCount}, 12)}));
  for (size_t i = 0; i < kCount; ++i) y[i + 3] += 1.3F * x[i];
  EXPECT_EQ(download<float>(buffer), y);
}

TEST_P(Conformance, EveryScalarTypeArrives) {
  std::vector<int64_t> integers(11);
  std::vector<double> reals(2);
  ok(launch(stream, translate("Scalars"), 1, 1,
            {value(true), value(-1e300), value<int8_t>(-128), value(INT64_MIN + 1), value(u'\xFFFE'), value(false),
             value(0.1F), host(integers), value<uint8_t>(200), value(UINT64_MAX - 1), value<int16_t>(-32000),
             value(4000000000U), value<uint16_t>(65000), host(reals), value(-7)}));
  EXPECT_EQ(integers,
            (std::vector<int64_t>{1, -128, INT64_MIN + 1, 0xFFFE, 0, 200, -2, -32000, 4000000000, 65000, -7}));
  EXPECT_EQ(reals, (std::vector<double>{-1e300, 0.1F}));
}

TEST_P(Conformance, StructsPassByValueAndInBuffers) {
  const Handle buffer = upload<Particle>({{1, 0.5, -3, 2, true}, {250, 1e10, 30000, -4, false}});
  ok(launch(stream, translate("Push"), 1, 2,
            {value<uint8_t>(10), value(Particle{0, 0.25, 7, 1.5, true}), array<Particle>(buffer, {2})}));
  EXPECT_EQ(download<Particle>(buffer),
            (std::vector<Particle>{{11, 0.75, 4, 3, false}, {4, 1e10 + 0.25, 30007, -6, true}}));
}

TEST_P(Conformance, StaticFieldsAreArguments) {
  Ints values = {1, 2};
  ok(launch(stream, translate("AddBias"), 1, 2, {host(values), value(40)}));
  EXPECT_EQ(values, (Ints{41, 42}));
}

TEST_P(Conformance, MatricesAreRowMajor) {
  Ints source = counting(5 * 7);
  Ints result(source.size());
  ok(launch(stream, translate("Transpose"), {2, 3}, {4, 2},
            {host(source.data(), {5, 7}), host(result.data(), {7, 5})}));
  for (int i = 0; i < 5 * 7; ++i) EXPECT_EQ(result[i % 7 * 5 + i / 7], i);
}

TEST_P(Conformance, EveryThreadOfAThreeDimensionalGridRunsOnce) {
  Ints blocks(10 * 12 * 15);
  Ints threads(blocks.size());
  Ints sizes(3);
  ok(launch(stream, translate("Coordinates"), {3, 4, 5}, {5, 3, 2},
            {host(blocks.data(), {10, 12, 15}), host(threads.data(), {10, 12, 15}), host(sizes)}));
  EXPECT_EQ(sizes, (Ints{101215, 50403, 20305}));
  for (int i = 0; i < 10 * 12 * 15; ++i) {
    const int x = i % 15;
    const int y = i / 15 % 12;
    const int z = i / 15 / 12;
    ASSERT_EQ(blocks[i], x / 5 + 100 * (y / 3) + 10000 * (z / 2)) << i;
    ASSERT_EQ(threads[i], x % 5 + 100 * (y % 3) + 10000 * (z % 2)) << i;
  }
}

TEST_P(Conformance, SquareRootsAreCorrectlyRounded) {
  if ((properties.flags & CILICA_DEVICE_HAS_EXACT_FLOAT32) == 0) GTEST_SKIP() << "The device does not promise it.";
  std::vector<float> singles = counting(256, 0.3F);
  std::vector<double> doubles = counting(256, 0.3);
  singles[0] = 1e-42F;
  doubles[0] = 1e-320;
  std::vector<float> single_roots = singles;
  std::vector<double> double_roots = doubles;
  ok(launch(stream, translate("Roots"), 4, 64, {host(single_roots), host(double_roots)}));
  for (size_t i = 0; i < singles.size(); ++i) {
    ASSERT_EQ(single_roots[i], std::sqrt(singles[i]));
    ASSERT_EQ(double_roots[i], std::sqrt(doubles[i]));
  }
}

TEST_P(Conformance, BlocksReduceInSharedMemory) {
  const Handle kernel = translate("SumBlocks");
  auto limits = sized<cilica_kernel_properties>();
  ok(cilica_kernel_prepare(kernel, device, &limits));
  EXPECT_GE(limits.static_shared_bytes, 256U);
  EXPECT_GE(limits.max_threads_per_block, 64U);

  Ints values = counting(9 * 64);
  Ints sums(9);
  ok(launch(stream, kernel, 9, 64, {host(values), host(sums)}));
  for (int block = 0; block < 9; ++block) EXPECT_EQ(sums[block], block * 64 * 64 + 63 * 64 / 2);
}

TEST_P(Conformance, SharedMatricesHaveRowsAndColumns) {
  Ints values = counting(32);
  ok(launch(stream, translate("FlipTile"), 1, {8, 4}, {host(values.data(), {4, 8})}));
  std::ranges::reverse(values);
  EXPECT_EQ(values, counting(32));
}

TEST_P(Conformance, ThreadsMayReturnBeforeABarrier) {
  Ints values = counting(64);
  ok(launch(stream, translate("ReverseWithEarlyReturn"), 1, 64, {host(values), value(37)}));
  std::reverse(values.begin(), values.begin() + 37);
  EXPECT_EQ(values, counting(64));
}

TEST_P(Conformance, DynamicSharedMemoryHasTheSizeOfTheLaunch) {
  const Handle kernel = translate("ReverseThroughDynamic");
  for (const uint32_t bytes : {128U, std::min(properties.shared_bytes_per_block - 1024, 100000U)}) {
    Ints values = counting(32);
    Ints length(1);
    ok(launch(stream, kernel, 1, 32, {host(values), host(length)}, bytes));
    std::ranges::reverse(values);
    EXPECT_EQ(values, counting(32));
    EXPECT_EQ(length[0], static_cast<int32_t>(bytes / 4));
  }
}

TEST_P(Conformance, AtomicsLoseNothingAndReturnTheOldValue) {
  constexpr int kThreads = 50 * 60;
  Ints totals = {0, 0, 0, -1, 0, 0, 0, 0, 0, 0};
  std::vector<float> sum(1);
  Ints tickets(kThreads);
  ok(launch(stream, translate("Tally"), 50, 60, {host(totals), host(sum), host(tickets)}));
  int squares = 0;
  for (int i = 0; i < kThreads; ++i) squares ^= i * i;
  EXPECT_EQ(Ints(totals.begin(), totals.begin() + 6),
            (Ints{kThreads, 6 - kThreads, 3 * (kThreads - 1), ~0xFFFFF, 0xFFF, squares}));
  EXPECT_EQ(totals[6] + totals[7], kThreads * (kThreads - 1) / 2);
  EXPECT_NE(totals[8], 0);
  EXPECT_EQ(totals[8], totals[9]);
  EXPECT_EQ(sum[0], kThreads / 2.0F);
  std::ranges::sort(tickets);
  EXPECT_EQ(tickets, counting(kThreads));
}

}  // namespace
