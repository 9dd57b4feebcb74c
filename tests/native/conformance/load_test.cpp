#include <future>

#include "fixture.h"

namespace {

TEST_P(Conformance, ManyThreadsMixAllKindsOfWork) {
  constexpr int kThreads = 8;
  constexpr uint32_t kCells = 4096;
  const Handle increment = translate("Increment");
  const Handle common = upload(counting(kCells));
  std::vector<std::future<void>> threads(kThreads);
  for (int id = 0; id < kThreads; ++id) {
    threads[id] = std::async(std::launch::async, [&, id] {
      const Handle own = make(id % 2 == 0 ? cilica_stream_create : cilica_device_get_stream, device);
      for (int round = 0; round < 24; ++round) {
        const Handle cells = allocate(kCells * sizeof(int32_t));
        const cilica_argument argument = array<int32_t>(cells, {kCells});
        const uint32_t block = 16U << (round / 12);
        ok(cilica_buffer_copy(own, cells, 0, common, 0, kCells * sizeof(int32_t)));
        ok(launch(own, increment, kCells / block, block, {argument}));
        ok(launch(own, round == id ? translate("Increment") : cilica_handle{increment}, kCells / block, block,
                  {argument}));
        const Handle graph = make(cilica_graph_create, device);
        ok(launch(graph, increment, kCells / block, block, {argument}));
        ok(cilica_graph_replay(graph, own));
        ok(cilica_stream_wait_event(stream, make(cilica_event_record, own)));
        const cilica_sort_descriptor sort{sizeof sort, 0, &argument, nullptr, nullptr};
        if (round % 8 == id) ok(cilica_sort(own, &sort));
        if (round == 2 * id) ok(cilica_device_release_spare_memory(device));
        Ints found(kCells);
        ok(cilica_buffer_read(own, cells, 0, found.data(), kCells * sizeof(int32_t)));
        ASSERT_EQ(found, counting(kCells, 3));
      }
    });
  }
  for (auto& thread : threads) thread.get();
}

}  // namespace
