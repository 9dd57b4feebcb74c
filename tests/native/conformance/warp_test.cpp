#include <functional>

#include "fixture.h"

namespace {

using Longs = std::vector<int64_t>;

/// One bit for each lane of a thread's warp for which the condition holds.
int64_t ballot(int thread, const std::function<bool(int)>& condition) {
  int64_t bits = 0;
  for (int lane = 0; lane < 32; ++lane) bits |= int64_t{condition(thread / 32 * 32 + lane)} << lane;
  return bits;
}

Longs expected_exchange(int threads, int width, uint32_t leaving) {
  const auto is_present = [&](int thread) { return thread < threads && (leaving >> (thread % 32) & 1) == 0; };
  Longs rows;
  for (int me = 0; me < threads; ++me) {
    const int start = me / width * width;
    const auto from = [&](int other, bool is_in_reach) -> int64_t {
      return is_in_reach && is_present(other) ? other : me;
    };
    const bool sees_36 = me / 32 == 1 && is_present(36);
    const Longs row = {ballot(me, [&](int other) { return is_present(other) && other % 3 == 0; }),
                       sees_36 ? 1 : 2,
                       from(start + 35 % width, true),
                       from(me - 3, me - 3 >= start) * 0x100000001,
                       from(me + 2, me + 2 < start + width) * 1'000'000'000'000,
                       from(me ^ 5, (me ^ 5) < start + width) * 0x10000100001};
    for (const int64_t cell : row) rows.push_back(is_present(me) ? cell : 0);
  }
  return rows;
}

TEST_P(Conformance, LanesVoteAndShuffleAmongThosePresent) {
  const Handle kernel = translate("Warps.Exchange");
  for (const Size block : {Size(64), Size(45), Size(5, 3, 3)}) {
    for (const auto& [width, leaving] : {std::pair(32, 0U), {8, 0U}, {4, 0U}, {1, 0U}, {32, 0x80f01219U}}) {
      const uint32_t threads = block.x * block.y * block.z;
      Longs rows(size_t{6} * threads);
      ok(launch(stream, kernel, 1, block,
                {host(rows.data(), {threads, 6}), value(width), value(static_cast<int32_t>(leaving))}));
      EXPECT_EQ(rows, expected_exchange(static_cast<int>(threads), width, leaving))
          << "block " << block.x << ", width " << width << ", leaving " << leaving;
    }
  }
  Longs rows(6);
  EXPECT_TRUE(failed(launch(stream, kernel, 1, 1, {host(rows.data(), {1, 6}), value(3), value(0)}),
                     CILICA_ERROR_KERNEL_FAULT, {"power of two"}));
}

TEST_P(Conformance, TheFirstWarpShufflesAlone) {
  Ints values = counting(192, 1);
  Ints sums(2);
  ok(launch(stream, translate("SumInFirstWarp"), 2, 96, {host(values), host(sums)}));
  EXPECT_EQ(sums, (Ints{96 * 97 / 2, 96 * 96 + 96 * 97 / 2}));
}

TEST_P(Conformance, LanesMeetAgainAfterBranchesAndLoops) {
  constexpr int kThreads = 64;
  constexpr int kRounds = 4;
  Ints values = counting(kThreads);
  Longs expected(size_t{4} * kThreads);
  for (int round = 0; round < kRounds; ++round) {
    const auto branches = [&](int thread) { return (thread / 4 + round) % 3 == 0; };
    Ints before = values;
    for (int me = 0; me < kThreads; ++me) values[me] += before[me ^ 1];
    before = values;
    for (int me = 0; me < kThreads; ++me) {
      if (branches(me)) values[me] += 7 * before[me ^ 2];
      int64_t* row = &expected[size_t{4} * me];
      row[0] = values[me];
      if (branches(me)) row[1] += ballot(me, branches);
      if (round < me % 4) row[2] += ballot(me, [&](int other) { return round < other % 4; });
      row[3] = UINT32_MAX;
    }
  }
  Longs rows(expected.size());
  ok(launch(stream, translate("Diverge"), 1, kThreads, {host(rows.data(), {kThreads, 4}), value(kRounds)}));
  EXPECT_EQ(rows, expected);
}

TEST_P(Conformance, AWarpBarrierOrdersSharedMemory) {
  Ints values = counting(64);
  ok(launch(stream, translate("RotateThroughShared"), 1, 64, {host(values), value(3)}));
  for (int me = 0; me < 64; ++me) EXPECT_EQ(values[me], me / 32 * 32 + (me + 3) % 32);
}

}  // namespace
