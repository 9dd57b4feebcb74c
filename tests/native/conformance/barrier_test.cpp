#include <algorithm>

#include "fixture.h"

namespace {

TEST_P(Conformance, BarriersCountTheThreadsThatHaveNotReturned) {
  const Handle kernel = translate("CountVotes");
  for (const int32_t staying : {96, 45, 32, 1}) {
    Ints expected;
    for (int me = 0; me < staying; ++me)
      expected.insert(expected.end(), {(staying + 2) / 3, staying, staying > 40 ? 1 : 0, staying <= 50 ? 1 : 0});
    expected.resize(size_t{96} * 4);
    Ints rows(expected.size());
    ok(launch(stream, kernel, 1, 96, {host(rows.data(), {96, 4}), value(staying)}));
    EXPECT_EQ(rows, expected) << staying;
  }
}

TEST_P(Conformance, ThreadsReturnFromInsideALoopOfBarriers) {
  constexpr int kThreads = 96;
  Ints last_rounds(kThreads);
  for (int me = 0; me < kThreads; ++me) last_rounds[me] = me < 32 ? 1 : me * 5 % 7;
  Ints expected(kThreads);
  for (int me = 0; me < kThreads; ++me) {
    for (int round = 0; round <= last_rounds[me]; ++round)
      expected[me] += std::min(round, last_rounds[(me + 33) % kThreads]) + 1;
  }
  Ints totals(kThreads);
  ok(launch(stream, translate("LeaveOneByOne"), 1, kThreads, {host(totals), host(last_rounds)}));
  EXPECT_EQ(totals, expected);
}

TEST_P(Conformance, SharedArraysDoNotOverlap) {
  std::vector<int64_t> values = counting<int64_t>(64);
  ok(launch(stream, translate("StaticBesideDynamic"), 2, 32, {host(values)}, 32 * sizeof(int64_t)));
  for (int i = 0; i < 64; ++i) EXPECT_EQ(values[i], (int64_t{i ^ 31} << 32) + int64_t{31 - i % 32} * 0x101);
}

TEST_P(Conformance, TheLastBlockToFinishSeesEveryFencedSum) {
  constexpr int kBlocks = 40;
  Ints values = counting(size_t{kBlocks} * 64);
  Ints partial(kBlocks);
  Ints ticket_and_total(2);
  ok(launch(stream, translate("LastBlockSums"), kBlocks, 64, {host(values), host(partial), host(ticket_and_total)}));
  EXPECT_EQ(ticket_and_total, (Ints{kBlocks, std::accumulate(values.begin(), values.end(), 0)}));
}

}  // namespace
