#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/arguments.h"

namespace cilica {

/// Work that was recorded to be queued many times. It keeps alive all that the work uses.
class Graph {
 public:
  using Step = std::function<void(const Stream::Turn&)>;

  explicit Graph(Device& device) : device_(device) {}

  void add(Step step);
  void add_launch(Kernel& kernel, backend::Code& code, const backend::Launch& launch, const Arguments& arguments);
  void replay(Stream& stream);

 private:
  class RecordedLaunch {
   public:
    RecordedLaunch(Kernel& kernel, backend::Code& code, const backend::Launch& launch);

    /// The launch as it is on this stream. It is good until the next call.
    backend::CodeLaunch on(const Stream::Turn& turn);
    /// Whether there is now better code for it.
    bool pick_code_again(const Stream::Turn& turn);

   private:
    struct alignas(translator::kBlockAlignment) Bytes {
      std::array<std::byte, translator::kBlockAlignment> bytes;
    };

    std::shared_ptr<Kernel> kernel_;
    backend::Code* code_;
    backend::Launch launch_;
    std::vector<Bytes> block_;
    std::vector<backend::Argument> arguments_;
  };

  /// Launches with nothing between them, which a driver may take as one piece of work.
  struct Run {
    std::vector<RecordedLaunch> launches;
    std::map<uint64_t, std::unique_ptr<backend::Batch>> batches;  ///< By stream. Null where the driver has none.
    bool prints = false;
    Step next;
  };

  Run& open_run();
  void replay(Run& run, const Stream::Turn& turn) const;

  Device& device_;
  platform::Mutex mutex_;
  std::set<std::shared_ptr<Buffer>> buffers_;
  std::deque<Run> runs_;
  uint64_t replays_ = 0;
};

/// Queues some work now, or records it if the stream is a graph.
template <typename Work>
void submit(Stream& stream, Work work) {
  if (Graph* graph = stream.graph()) return graph->add(std::move(work));
  work(Stream::Turn(stream));
}

}  // namespace cilica
