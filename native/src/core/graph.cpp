#include "core/graph.h"

#include <bit>
#include <cstring>

namespace cilica {

Graph::RecordedLaunch::RecordedLaunch(Kernel& kernel, backend::Code& code, const backend::Launch& launch)
    : kernel_(kernel.shared_from_this()),
      code_(&code),
      launch_(launch),
      block_(launch.argument_block.size() / sizeof(Bytes)),
      arguments_(launch.arguments.begin(), launch.arguments.end()) {
  std::ranges::copy(launch.argument_block, std::as_writable_bytes(std::span(block_)).begin());
}

backend::CodeLaunch Graph::RecordedLaunch::on(const Stream::Turn& turn) {
  const std::span block = std::as_writable_bytes(std::span(block_));
  if (const translator::Signature* signature = kernel_->signature()) {
    const uint64_t report = turn->report_address();
    std::memcpy(&block[offsetof(translator::BlockHeader, report_address)], &report, sizeof report);
    if (signature->prints) place_array(arguments_.back(), block, turn.log_to_write(), 0);
  }
  return {*code_, {launch_.grid, launch_.block, launch_.dynamic_shared_bytes, block, arguments_}};
}

bool Graph::RecordedLaunch::pick_code_again(const Stream::Turn& turn) {
  backend::Code* best = &kernel_->code_for(turn.stream().device(), on(turn).launch).code;
  return std::exchange(code_, best) != best;
}

Graph::Run& Graph::open_run() {
  replays_ = 0;
  return runs_.empty() || runs_.back().next ? runs_.emplace_back() : runs_.back();
}

void Graph::add(Step step) {
  const std::lock_guard lock(mutex_);
  open_run().next = std::move(step);
}

void Graph::add_launch(Kernel& kernel, backend::Code& code, const backend::Launch& launch, const Arguments& arguments) {
  const std::lock_guard lock(mutex_);
  buffers_.insert(arguments.buffers().begin(), arguments.buffers().end());
  Run& run = open_run();
  run.batches.clear();
  run.launches.emplace_back(kernel, code, launch);
  run.prints = run.prints || (kernel.signature() != nullptr && kernel.signature()->prints);
}

void Graph::replay(Stream& stream) {
  check_same_device(stream.device(), device_, "graph");
  const Stream::Turn turn(stream);
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<Buffer>& buffer : buffers_) buffer->make_ready(turn);
  // Variants are built in the background, and are looked for ever more rarely.
  const bool looks_for_variants = std::has_single_bit(++replays_);
  for (Run& run : runs_) {
    for (size_t i = 0; looks_for_variants && i < run.launches.size(); ++i) {
      if (run.launches[i].pick_code_again(turn)) run.batches.clear();
    }
    replay(run, turn);
    if (run.next) run.next(turn);
  }
}

void Graph::replay(Run& run, const Stream::Turn& turn) const {
  constexpr size_t kMostStreams = 16;
  auto found = run.batches.find(turn.stream().number());
  if (found == run.batches.end()) {
    if (run.batches.size() == kMostStreams) run.batches.erase(run.batches.begin());
    std::vector<backend::CodeLaunch> launches;
    launches.reserve(run.launches.size());
    for (RecordedLaunch& each : run.launches) launches.push_back(each.on(turn));
    const auto make_batch = [&] { return launches.size() > 1 ? device_.backend().make_batch(launches) : nullptr; };
    found = run.batches.emplace(turn.stream().number(), device_.pool().making_room(make_batch)).first;
  }

  if (const std::unique_ptr<backend::Batch>& batch = found->second) {
    if (run.prints) std::ignore = turn.log_to_write();
    return turn->launch_batch(*batch);
  }
  for (RecordedLaunch& each : run.launches) turn.launch(each.on(turn));
}

}  // namespace cilica
