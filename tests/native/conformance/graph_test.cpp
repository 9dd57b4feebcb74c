#include "fixture.h"

namespace {

TEST_P(Conformance, AGraphRunsNothingUntilItIsReplayed) {
  const Handle graph = make(cilica_graph_create, device);
  const Handle values = upload(counting(64));
  for (int i = 0; i < 3; ++i) ok(launch(graph, translate("Increment"), 2, 32, {array<int32_t>(values, {64})}));
  EXPECT_EQ(download(values), counting(64));
  for (int replays = 1; replays <= 9; ++replays) {
    ok(cilica_graph_replay(graph, stream));
    ASSERT_EQ(download(values), counting(64, 3 * replays));
  }
}

TEST_P(Conformance, AGraphKeepsItsOrderAndWhatItUsesAndCanGrow) {
  const Handle graph = make(cilica_graph_create, device);
  const Handle result = allocate(32);
  const Handle increment = translate("Increment");
  const Handle pinned = make(cilica_pinned_create, device, 16U);
  {
    const Handle middle = allocate(16);
    ok(cilica_buffer_write_async(graph, middle, 0, pinned, 0, 16));
    ok(launch(graph, increment, 1, 4, {array<int32_t>(middle, {4})}));
    ok(launch(graph, translate("Fill"), 1, 2, {array<int32_t>(middle, {4}), value(-1)}));
    ok(cilica_buffer_copy(graph, result, 0, middle, 0, 16));
    ok(cilica_buffer_copy(graph, result, 8, result, 0, 16));
    ok(cilica_buffer_clear(graph, result, 0, 4));
  }
  const Handle bystander = upload(Ints(4, 7));
  void* host_values = nullptr;
  ok(cilica_pinned_get_pointer(pinned, &host_values));
  std::memcpy(host_values, counting(4, 10).data(), 16);
  ok(cilica_graph_replay(graph, stream));
  EXPECT_EQ(download(result), (Ints{0, -1, -1, -1, 13, 14, 0, 0}));

  ok(launch(graph, increment, 1, 8, {array<int32_t>(result, {8})}));
  std::memcpy(host_values, counting(4, 20).data(), 16);
  ok(cilica_graph_replay(graph, stream));
  EXPECT_EQ(download(result), (Ints{1, 0, 0, 0, 24, 25, 1, 1}));
  EXPECT_EQ(download(bystander), Ints(4, 7));
}

TEST_P(Conformance, AFaultInAReplayReachesTheStreamThatRanIt) {
  const Handle graph = make(cilica_graph_create, device);
  const Handle values = allocate(16);
  for (const uint32_t threads : {4, 5})
    ok(launch(graph, translate("Increment"), 1, threads, {array<int32_t>(values, {4})}));
  const Handle other = make(cilica_stream_create, device);
  for (const auto& [faulty, idle] : {std::pair<cilica_stream, cilica_stream>(stream, other), {other, stream}}) {
    ok(cilica_graph_replay(graph, faulty));
    EXPECT_EQ(cilica_stream_synchronize(idle), CILICA_OK);
    EXPECT_TRUE(failed(cilica_stream_synchronize(faulty), CILICA_ERROR_KERNEL_FAULT, {"Increment"}));
  }
  expect_device_works();
}

TEST_P(Conformance, AGraphRefusesWhatWaitsAndStaysUsable) {
  const Handle graph = make(cilica_graph_create, device);
  const Handle kernel = translate("Increment");
  const Handle values = allocate(16);
  Ints on_host(4);
  Handle event;
  EXPECT_TRUE(rejected(launch(graph, kernel, 1, 4, {host(on_host)}), {"host memory", "device array"}));
  EXPECT_TRUE(rejected(launch(graph, kernel, 1, 4, {value(1)}), {"argument 1"}));
  EXPECT_TRUE(rejected(cilica_buffer_read(graph, values, 0, on_host.data(), 16), {"graph"}));
  EXPECT_TRUE(rejected(cilica_stream_synchronize(graph), {"graph"}));
  EXPECT_TRUE(rejected(cilica_event_record(graph, event.out()), {"graph"}));
  EXPECT_TRUE(rejected(cilica_graph_replay(graph, graph), {"graph"}));
  EXPECT_TRUE(rejected(cilica_graph_replay(stream, stream), {"not a graph"}));
  if (const Handle elsewhere = another_device(); elsewhere != 0) {
    EXPECT_TRUE(rejected(cilica_graph_replay(graph, make(cilica_stream_create, elsewhere)), {"another device"}));
  }
  ok(launch(graph, kernel, 1, 4, {array<int32_t>(values, {4})}));
  ok(cilica_graph_replay(graph, stream));
  EXPECT_EQ(download(values), Ints(4, 1));
}

}  // namespace
