#include "backends/staged_copy.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "backends/cpu/thread_pool.h"

namespace cilica::backend {
namespace {

class HostCopy final : public cpu::Job {
 public:
  HostCopy(std::byte* destination, const std::byte* source, size_t size)
      : destination_(destination), source_(source), size_(size) {}

  void run_on_all_cores() const {
    const size_t pieces = (size_ + kPieceBytes - 1) / kPieceBytes;
    if (!cpu::ThreadPool::instance().try_run(*this, nullptr, 0, pieces, 1)) std::memcpy(destination_, source_, size_);
  }

  [[nodiscard]] void* enter() const override { return nullptr; }

  bool run(void* /*thread_state*/, uint64_t first, uint32_t count) const override {
    const size_t start = static_cast<size_t>(first) * kPieceBytes;
    std::memcpy(destination_ + start, source_ + start, std::min(count * kPieceBytes, size_ - start));
    return true;
  }

 private:
  static constexpr size_t kPieceBytes = size_t{128} << 10;

  std::byte* destination_;
  const std::byte* source_;
  size_t size_;
};

/// The part of a copy that goes through one stage.
struct Part {
  Part(size_t number, size_t total)
      : start(number * StagedCopy::kStageBytes),
        size(std::min(StagedCopy::kStageBytes, total - start)),
        stage(number % StagedCopy::kStages),
        stage_start(stage * StagedCopy::kStageBytes) {}

  static size_t count(size_t total) { return ((total - 1) / StagedCopy::kStageBytes) + 1; }

  size_t start;
  size_t size;
  size_t stage;
  size_t stage_start;
};

using Markers = std::array<std::unique_ptr<Marker>, StagedCopy::kStages>;

}  // namespace

void StagedCopy::write(Memory& destination, uint64_t offset, const std::byte* source, size_t size) {
  // A copy that failed may have left work on the stages.
  queue_.wait();
  Markers sent;
  for (size_t number = 0; number < Part::count(size); ++number) {
    const Part part(number, size);
    if (sent.at(part.stage)) sent.at(part.stage)->wait();
    HostCopy(stages_->data() + part.stage_start, source + part.start, part.size).run_on_all_cores();
    queue_.write_async(destination, offset + part.start, *stages_, part.stage_start, part.size);
    sent.at(part.stage) = queue_.record();
  }
  queue_.wait();
}

void StagedCopy::read(Memory& source, uint64_t offset, std::byte* destination, size_t size) {
  Markers arrived;
  for (size_t number = 0, asked = 0; number < Part::count(size); ++number) {
    for (; asked < std::min(number + kStages, Part::count(size)); ++asked) {
      const Part ahead(asked, size);
      queue_.read_async(source, offset + ahead.start, *stages_, ahead.stage_start, ahead.size);
      arrived.at(ahead.stage) = queue_.record();
    }
    const Part part(number, size);
    arrived.at(part.stage)->wait();
    HostCopy(destination + part.start, stages_->data() + part.stage_start, part.size).run_on_all_cores();
  }
  queue_.wait();
}

}  // namespace cilica::backend
