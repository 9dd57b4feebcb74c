// A large first launch gets code of its own. Later launches that break one of its promises must not run that code.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "fixture.h"

namespace {

constexpr uint32_t kBlock = 128;

uint32_t blocks_for(int32_t threads) { return (threads + kBlock - 1) / kBlock; }

Ints scrambled(int32_t count, int32_t limit) {
  Ints values = counting(count);
  for (int32_t& each : values) each = static_cast<int32_t>((static_cast<uint32_t>(each) * 2654435761U >> 8) % limit);
  return values;
}

TEST_P(LargeLaunch, OverlapOddLengthsOffsetsAndNewValuesAreSeen) {
  const Handle kernel = translate("MarkThenAdd");
  const int32_t n = many();
  const auto check = [&](int32_t count, int32_t amount, uint64_t from, uint64_t to) {
    SCOPED_TRACE(testing::Message() << count << " from " << from << " to " << to);
    Ints expected = counting((2 * n) + 8);
    const Handle buffer = upload(expected);
    const auto length = static_cast<uint64_t>(n);
    ok(launch(stream, kernel, blocks_for(n), kBlock,
              {value(count), value(amount), array<int32_t>(buffer, {length}, 4 * from),
               array<int32_t>(buffer, {length}, 4 * to)}));
    for (int32_t i = 0; i < count; ++i) {
      expected[to + i] = amount;
      expected[to + i] += expected[from + i];
    }
    EXPECT_TRUE(download(buffer) == expected);
  };
  check(n, 5, 0, n);
  check(n, 5, 0, 0);
  check(n, 5, 1, n + 2);
  check(n - 3, 5, 0, n);
  check(n, 6, 0, n);
}

TEST_P(LargeLaunch, AValueThatKeepsChangingIsAlwaysRight) {
  const Handle kernel = translate("MarkThenAdd");
  constexpr int32_t kCount = 8192;
  const Handle source = upload(counting(kCount));
  const Handle result = allocate(4 * kCount);
  for (int32_t round = 0; round < 600; ++round) {
    const int32_t amount = round / 50;
    ok(launch(stream, kernel, blocks_for(kCount), kBlock,
              {value(kCount), value(amount), array<int32_t>(source, {kCount}), array<int32_t>(result, {kCount})}));
    ASSERT_TRUE(download(result) == counting(kCount, amount)) << round;
  }
}

TEST_P(LargeLaunch, RowsOfAnyWidthAndBlocksOfOneThreadKeepTheirEdges) {
  for (const auto& [width, block] : {std::pair(1024, kBlock), {1021, kBlock}, {3, kBlock}, {1021, 1U}}) {
    SCOPED_TRACE(width);
    const int32_t n = ((many() / width) + 1) * width;
    Ints image = scrambled(n, 1000);
    Ints result(n);
    ok(launch(stream, translate("Smooth"), (n + block - 1) / block, block, {value(width), host(image), host(result)}));
    Ints expected(n);
    for (int32_t i = 0; i < n; ++i)
      expected[i] = image[i - (i % width > 0)] + image[i] + image[i + (i % width < width - 1)];
    EXPECT_TRUE(result == expected);
  }
}

TEST_P(LargeLaunch, AFaultNamesItsOwnBlockAndThread) {
  const auto expect_fault_in = [&](cilica_status status, uint32_t thread, int64_t index) {
    ASSERT_TRUE(failed(status, CILICA_ERROR_KERNEL_FAULT));
    auto fault = sized<cilica_fault>();
    ok(cilica_last_fault(&fault));
    EXPECT_EQ(std::tuple(fault.block.x, fault.thread.x, fault.value),
              std::tuple(thread / kBlock, thread % kBlock, index));
  };
  const int32_t n = many() - 21;
  Ints source(n);
  Ints result(n - 1);
  expect_fault_in(launch(stream, translate("MarkThenAdd"), blocks_for(many()), kBlock,
                         {value(n), value(1), host(source), host(result)}),
                  n - 1, n - 1);

  Ints bins(16);
  Ints highest(1);
  std::vector<float> total(1);
  source[n - 1000] = 16;
  expect_fault_in(launch(stream, translate("CountKeys"), blocks_for(many()), kBlock,
                         {host(source), host(bins), host(total), host(highest)}),
                  n - 1000, 16);
}

TEST_P(LargeLaunch, EveryArrangementOfAMatrixProductRunsEachThreadOnce) {
  constexpr int32_t kDepth = 11;
  constexpr int32_t kLaunches = 24;
  for (const auto& [n, is_flat] : {std::pair(1024, true), {1000, true}, {1024, false}}) {
    SCOPED_TRACE(testing::Message() << n << ' ' << is_flat);
    const int32_t rows = (many() / n) + 3;
    const auto cells = static_cast<uint64_t>(rows) * n;
    const Ints a = scrambled(rows * kDepth, 100);
    const Ints b = scrambled(kDepth * n, 50);
    const std::array buffers{upload(a), upload(b), allocate(4 * cells)};
    const Handle kernel = translate("Multiply");
    for (int32_t i = 0; i < kLaunches; ++i) {
      ok(launch(stream, kernel, is_flat ? Size(blocks_for(rows * n)) : Size(n / 32, (rows + 3) / 4),
                is_flat ? Size(kBlock) : Size(32, 4),
                {value(n), value(kDepth), array<int32_t>(buffers[0], {a.size()}),
                 array<int32_t>(buffers[1], {b.size()}), array<int32_t>(buffers[2], {cells})}));
      ok(cilica_stream_synchronize(stream));
    }
    Ints expected(cells);
    for (size_t i = 0; i < cells; ++i) {
      for (int32_t k = 0; k < kDepth; ++k) expected[i] += kLaunches * a[(i / n * kDepth) + k] * b[(k * n) + (i % n)];
    }
    EXPECT_TRUE(download(buffers[2]) == expected);
  }
}

TEST_P(LargeLaunch, AFaultInAJoinedRowNamesItsOwnThread) {
  constexpr int32_t kSide = 1024;
  constexpr int32_t kDepth = 16;
  const int32_t rows = many() / kSide;
  Ints a((rows * kDepth) - 1);
  Ints b(kDepth * kSide);
  Ints c(many());
  ASSERT_TRUE(failed(launch(stream, translate("Multiply"), blocks_for(many()), kBlock,
                            {value(kSide), value(kDepth), host(a), host(b), host(c)}),
                     CILICA_ERROR_KERNEL_FAULT));
  auto fault = sized<cilica_fault>();
  ok(cilica_last_fault(&fault));
  EXPECT_EQ(std::tuple(((fault.block.x * kBlock) + fault.thread.x) / kSide, fault.thread.z, fault.value),
            std::tuple(rows - 1, 0, a.size()));
}

TEST_P(LargeLaunch, RootsAndReciprocalsAreExactInAndOutOfTheUsualRange) {
  if ((properties.flags & CILICA_DEVICE_HAS_EXACT_FLOAT32) == 0) GTEST_SKIP() << "The device does not round exactly.";
  std::vector<float> values(4 * static_cast<size_t>(many()));
  for (uint32_t i = 0; i < values.size(); ++i) values[i] = std::bit_cast<float>((i * 2654435761U) % 0x7f800001U);
  values[4] = values[9] = values[14] = 0;
  values[16] = values[21] = values[26] = HUGE_VALF;
  std::vector<float> expected = values;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i % 4 != 2) expected[i] = std::sqrt(expected[i]);
    if (i % 4 != 1) expected[i] = 1 / expected[i];
  }
  ok(launch(stream, translate("InverseRoots"), blocks_for(many()), kBlock, {host(values)}));
  EXPECT_TRUE(values == expected);
}

TEST_P(LargeLaunch, GatheredTotalsAddToWhatWasThere) {
  Ints keys = scrambled(many() - 5, 200);
  Ints bins(201, 7);
  Ints expected = bins;
  for (const int32_t key : keys) ++expected[key];
  std::vector<float> total{2};
  Ints highest{-4};
  ok(launch(stream, translate("CountKeys"), blocks_for(many()), kBlock,
            {host(keys), host(bins), host(total), host(highest)}));
  EXPECT_EQ(bins, expected);
  EXPECT_EQ(total[0], static_cast<float>(2 + std::ranges::count_if(keys, [](int32_t key) { return key % 2 == 1; })));
  EXPECT_EQ(highest[0], std::ranges::max(keys));
}

TEST_P(LargeLaunch, TheLastBlockToFinishReadsTheWholeSum) {
  Ints sum(1);
  Ints finished(1);
  Ints result(1);
  ok(launch(stream, translate("LastBlockReadsTheSum"), blocks_for(many()), kBlock,
            {host(sum), host(sum), host(finished), host(result)}));
  EXPECT_EQ(result[0], 3 * many());
}

TEST_P(LargeLaunch, ACounterGivesEachThreadAPlaceOfItsOwn) {
  Ints count(1);
  Ints kept(many() / 2);
  ok(launch(stream, translate("KeepOdd"), blocks_for(many()), kBlock, {host(count), host(kept)}));
  EXPECT_EQ(count[0], many() / 2);
  std::ranges::sort(kept);
  Ints odd = counting(kept.size());
  for (int32_t& each : odd) each = (2 * each) + 1;
  EXPECT_TRUE(kept == odd);
}

TEST_P(Conformance, TheCpuDeviceSaysWhetherThreadsRunInLanes) {
  const auto prepare = [&](const char* name) {
    const Handle kernel = translate(name);
    auto found = sized<cilica_kernel_properties>();
    ok(cilica_kernel_prepare(kernel, device, &found));
    return std::pair(found.lanes, std::string(found.lane_note));
  };
  const auto [lanes, note] = prepare("MarkThenAdd");
  if (properties.kind != CILICA_DEVICE_CPU) {
    EXPECT_EQ(lanes, 1U);
    EXPECT_TRUE(contains(note, "not the CPU device")) << note;
    return;
  }
  EXPECT_GE(lanes, 4U);
  EXPECT_TRUE(contains(note, std::to_string(lanes) + " threads at once")) << note;
  EXPECT_TRUE(contains(prepare("TakeTurns").second, "because a loop uses the result of an atomic"));
}

TEST_P(Conformance, ThreadsOfTheCpuDeviceCanTakeTurnsAtALock) {
  if (properties.kind != CILICA_DEVICE_CPU)
    GTEST_SKIP() << "Other devices do not promise that a waiting thread lets the others run.";
  Ints cells(2);
  ok(launch(stream, translate("TakeTurns"), 8, 64, {host(cells)}));
  EXPECT_EQ(cells, (Ints{0, 8 * 64}));
}

}  // namespace
