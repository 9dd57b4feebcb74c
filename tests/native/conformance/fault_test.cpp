#include <fstream>
#include <functional>

#include "fixture.h"

namespace {

/// The line of Faults.cs that ends with this comment.
uint32_t line_marked(const std::string& comment) {
  std::ifstream source(beside_tests("Faults.cs"));
  uint32_t number = 1;
  for (std::string line; std::getline(source, line); ++number) {
    if (contains(line, "; // " + comment)) return number;
  }
  throw std::runtime_error("No line is marked " + comment);
}

cilica_fault last_fault() {
  auto fault = sized<cilica_fault>();
  ok(cilica_last_fault(&fault));
  return fault;
}

TEST_P(Conformance, ABadIndexIsReportedAndWritesNothing) {
  const Handle kernel = translate("Scatter");
  for (const int32_t bad : {8, -1, INT32_MIN}) {
    const Handle buffer = upload(Ints(16, 5));
    Ints indices = counting(8);
    indices[6] = bad;
    const uint32_t line = line_marked("scatter");
    EXPECT_TRUE(failed(launch(stream, kernel, 2, 4, {array<int32_t>(buffer, {8}, 16), host(indices)}),
                       CILICA_ERROR_KERNEL_FAULT, {"Scatter", "Faults.cs", std::to_string(line), std::to_string(bad)}));
    const cilica_fault fault = last_fault();
    EXPECT_EQ(fault.kind, CILICA_FAULT_INDEX);
    EXPECT_EQ(fault.value, bad);
    EXPECT_EQ(fault.limit, 8);
    EXPECT_EQ(fault.block.x, 1U);
    EXPECT_EQ(fault.thread.x, 2U);
    EXPECT_EQ(fault.line, line);
    EXPECT_TRUE(contains(fault.kernel, "Scatter"));
    EXPECT_TRUE(contains(fault.file, "Faults.cs"));
    const Ints after = download(buffer);
    for (const int untouched : {0, 1, 2, 3, 10, 12, 13, 14, 15}) EXPECT_EQ(after[untouched], 5) << untouched;
  }
  expect_device_works();
}

TEST_P(Conformance, EachDimensionIsChecked) {
  Ints values(12);
  EXPECT_TRUE(failed(launch(stream, translate("Poke"), 1, 1, {host(values.data(), {3, 4}), value(0), value(4)}),
                     CILICA_ERROR_KERNEL_FAULT));
  EXPECT_EQ(last_fault().value, 4);
  EXPECT_EQ(last_fault().limit, 4);
  EXPECT_EQ(values, Ints(12));
}

TEST_P(Conformance, AZeroDivisorIsReportedInItsHelper) {
  const Handle kernel = translate("Divide");
  Ints values = {8, 8, 8};
  Ints divisors = {2, 0, 4};
  EXPECT_TRUE(failed(launch(stream, kernel, 1, 3, {host(values), host(divisors)}), CILICA_ERROR_KERNEL_FAULT));
  EXPECT_EQ(last_fault().kind, CILICA_FAULT_DIVIDE_BY_ZERO);
  EXPECT_EQ(last_fault().thread.x, 1U);
  EXPECT_EQ(last_fault().line, line_marked("quotient"));
  EXPECT_TRUE(contains(last_fault().method, "Quotient"));
  EXPECT_EQ(values[1], 8);

  values = {INT32_MIN};
  divisors = {-1};
  EXPECT_TRUE(failed(launch(stream, kernel, 1, 1, {host(values), host(divisors)}), CILICA_ERROR_KERNEL_FAULT));
  EXPECT_EQ(last_fault().kind, CILICA_FAULT_OVERFLOW);
}

TEST_P(Conformance, AFaultInALoopAroundBarriersEndsTheBlock) {
  const Handle buffer = allocate(4 * 33);
  ok(launch(stream, translate("FaultBetweenBarriers"), 1, 32, {array<int32_t>(buffer, {32}), value(10)}));
  EXPECT_TRUE(failed(cilica_stream_synchronize(stream), CILICA_ERROR_KERNEL_FAULT));
  EXPECT_EQ(last_fault().thread.x, 5U);
  EXPECT_EQ(last_fault().line, line_marked("between barriers"));
  const Ints after = download(buffer);
  EXPECT_EQ(after[5], 2);
  EXPECT_EQ(after[32], 0);
  expect_device_works();
}

TEST_P(Conformance, EachKindOfFaultNamesItsLineAndThread) {
  const Handle kernel = translate("FailInOneThread");
  const std::vector<std::tuple<int32_t, cilica_fault_kind, std::string, std::string>> cases = {
      {0, CILICA_FAULT_OVERFLOW, "overflow", "overflowed"},
      {1, CILICA_FAULT_THROW, "throw", "InvalidOperationException: out of cheese"},
      {2, CILICA_FAULT_NULL, "null", "null"},
      {4, CILICA_FAULT_INDEX, "shared", "index 4"}};
  for (const auto& [how, kind, mark, words] : cases) {
    Ints values = {5, INT32_MAX};
    EXPECT_TRUE(failed(launch(stream, kernel, 3, {16, 2}, {host(values), value(how)}), CILICA_ERROR_KERNEL_FAULT,
                       {"FailInOneThread", "Faults.cs", words}));
    const cilica_fault fault = last_fault();
    EXPECT_EQ(fault.kind, kind);
    EXPECT_EQ(fault.line, line_marked(mark));
    EXPECT_EQ(std::tuple(fault.block.x, fault.thread.x, fault.thread.y), std::tuple(2U, 5U, 1U));
    EXPECT_EQ(values[0], 5);
  }
  expect_device_works();
}

TEST_P(Conformance, NoLoopWaitsForAFaultedThread) {
  Ints values = {1};
  for (const char* name : {"SpinOnVotes", "WaitForAFaultedThread"}) {
    const Handle kernel = translate(name);
    ok(launch(stream, kernel, 2, 64, {host(values), value(0)}));
    EXPECT_TRUE(failed(launch(stream, kernel, 2, 64, {host(values), value(1)}), CILICA_ERROR_KERNEL_FAULT));
    EXPECT_EQ(last_fault().kind, CILICA_FAULT_INDEX);
    EXPECT_EQ(last_fault().thread.x, 40U);
  }
  EXPECT_EQ(last_fault().line, line_marked("awaited"));
  expect_device_works();
}

TEST_P(Conformance, DifferentBarriersAreAFault) {
  const Handle kernel = translate("SplitAtBarriers");
  Ints values(64);
  for (const int32_t split : {32, 7}) {
    EXPECT_TRUE(failed(launch(stream, kernel, 1, 64, {host(values), value(split)}), CILICA_ERROR_KERNEL_FAULT,
                       {"SplitAtBarriers", "different barriers"}));
    EXPECT_EQ(last_fault().kind, CILICA_FAULT_DIVERGENT_BARRIER);
  }
  ok(launch(stream, kernel, 1, 64, {host(values), value(64)}));
  EXPECT_EQ(values, Ints(64, 3));
}

TEST_P(Conformance, ManyThreadsFaultingAtOnceGiveOneWholeReport) {
  const Ints before(1 << 20, 5);
  const Handle buffer = upload(before);
  ok(launch(stream, translate("Overrun"), 4096, 256, {array<int32_t>(buffer, {8})}));
  EXPECT_TRUE(failed(cilica_stream_synchronize(stream), CILICA_ERROR_KERNEL_FAULT));
  const cilica_fault fault = last_fault();
  EXPECT_EQ(fault.value, 8 + 256 * fault.block.x + fault.thread.x);
  EXPECT_EQ(fault.limit, 8);
  EXPECT_TRUE(download(buffer) == before);
  expect_device_works();
}

TEST_P(Conformance, EveryKindOfWaitReportsAFaultOnce) {
  const Handle kernel = translate("Poke");
  const Handle buffer = allocate(4);
  int32_t word = 0;
  const std::vector<std::function<cilica_status()>> waits = {
      [&] { return cilica_stream_synchronize(stream); },
      [&] { return cilica_device_synchronize(device); },
      [&] { return cilica_event_synchronize(make(cilica_event_record, stream)); },
      [&] { return cilica_buffer_read(stream, buffer, 0, &word, 4); },
      [&] { return cilica_buffer_write(stream, buffer, 0, &word, 4); },
  };
  for (const auto& wait : waits) {
    for (const int32_t row : {7, 9})
      ok(launch(stream, kernel, 1, 1, {array<int32_t>(buffer, {1, 1}), value(row), value(0)}));
    EXPECT_TRUE(failed(wait(), CILICA_ERROR_KERNEL_FAULT));
    EXPECT_EQ(last_fault().value, 7);
    for (const auto& later : waits) EXPECT_EQ(later(), CILICA_OK);
  }
}

TEST_P(Conformance, AFaultStaysOnItsStreamAndOutlivesItsHandles) {
  const Handle buffer = allocate(4);
  Handle other = make(cilica_stream_create, device);
  ok(launch(other, translate("Poke"), 1, 1, {array<int32_t>(buffer, {1, 1}), value(3), value(0)}));
  ok(cilica_stream_synchronize(stream));
  other.release();
  EXPECT_TRUE(failed(cilica_device_synchronize(device), CILICA_ERROR_KERNEL_FAULT, {"Poke"}));
  expect_device_works();
}

}  // namespace
