#include "algorithms/job.h"

#include <map>

#include "core/argument_checks.h"
#include "core/launch.h"
#include "platform/host.h"
#include "platform/threads.h"
#include "translator/library.h"

namespace cilica::algorithms {
namespace {

// As in Work.cs.
constexpr uint64_t kUnit = 1024;
constexpr uint32_t kTeamBlock = 256;
constexpr uint32_t kWarp = 32;

uint64_t parts_of(uint64_t whole, uint64_t part) { return (whole / part) + (whole % part != 0 ? 1 : 0); }

/// A kernel is kept for as long as its operators live.
class Kernels {
 public:
  std::shared_ptr<Kernel> find(const Method& method) {
    std::string key = fmt::format("{} {}", method.name, fmt::join(method.types, " "));
    for (const Operator& each : method.operators) key += fmt::format(" {}", fmt::ptr(each.kernel.get()));
    std::unique_lock lock(mutex_);
    if (const auto found = entries_.find(key); found != entries_.end() && !found->second.is_stale())
      return found->second.kernel;
    lock.unlock();

    Entry entry;
    std::vector<translator::Operator> operators;
    for (const Operator& each : method.operators) {
      operators.push_back({each.kernel->translated(), each.operand_count});
      entry.operators.emplace_back(each.kernel);
    }
    entry.kernel = std::make_shared<Kernel>(translator::translate_library_kernel(method.name, method.types, operators));
    // Dropping a kernel waits for its device, so that comes after the lock has ended.
    std::vector<Entry> dropped;
    const std::lock_guard again(mutex_);
    for (auto at = entries_.begin(); at != entries_.end();) {
      if (at->second.is_stale()) {
        dropped.push_back(std::move(entries_.extract(at++).mapped()));
      } else {
        ++at;
      }
    }
    return entries_.try_emplace(key, std::move(entry)).first->second.kernel;
  }

 private:
  struct Entry {
    std::shared_ptr<Kernel> kernel;
    std::vector<std::weak_ptr<Kernel>> operators;

    [[nodiscard]] bool is_stale() const {
      return std::ranges::any_of(operators, [](const auto& each) { return each.expired(); });
    }
  };

  platform::Mutex mutex_;
  std::map<std::string, Entry> entries_;
};

template <typename Body>
auto about(const char* what, Body body) {
  try {
    return body();
  } catch (const Error& error) {
    fail(error.status(), "The {}: {}", what, error.what());
  }
}

}  // namespace

Element Operator::element(size_t index) const {
  const translator::Parameter& parameter = kernel->signature()->parameters.at(index);
  return Element::of(static_cast<cilica_type>(parameter.type), parameter.size, parameter.alignment);
}

std::string Plan::kernel(std::string_view start) const {
  return fmt::format("{}By{}", start,
                     worker == Worker::Thread ? "Threads"
                     : worker == Worker::Warp ? "Warps"
                                              : "Blocks");
}

Array Job::array(const cilica_argument* given, const char* what) const {
  return about(what, [&] {
    if (given == nullptr) reject("It is null.");
    check_well_formed(*given);
    if (given->rank == 0 || given->buffer == 0) reject("It must be an array in a buffer. Copy it to the device first.");
    const uint32_t size = size_of(*given);
    const uint64_t count = count_elements(*given, INT64_MAX / size);
    std::shared_ptr<Buffer> buffer = find_buffer_(given->buffer);
    buffer->check_range(device(), given->offset, count * size);
    const uint64_t address = count == 0 ? 0 : buffer->memory()->address() + given->offset;
    const Element element = Element::of(given->type, size, static_cast<uint32_t>(address));
    return Array{count == 0 ? nullptr : std::move(buffer), given->offset, count, element}.as(element);
  });
}

std::optional<Operator> Job::function(const cilica_operator* given, uint32_t operand_count, const char* what) const {
  if (given == nullptr) return std::nullopt;
  return about(what, [&] {
    if (given->argument_count != 0 && given->arguments == nullptr) reject("Its arguments are null.");
    Operator found{find_kernel_(given->kernel), operand_count, {given->arguments, given->argument_count}};
    const translator::Signature& signature = found.kernel->translated().signature();
    const auto is_cell = [](const translator::Parameter& each) { return each.rank == 1 && each.path.empty(); };
    const auto parameters = signature.given();
    if (signature.loop_rank != 0 || parameters.size() <= operand_count ||
        !std::ranges::all_of(parameters.first(1 + operand_count), is_cell))
      reject("Kernel '{}' must start with {} arrays of rank 1: the result, then its operands.", found.kernel->name(),
             1 + operand_count);
    return found;
  });
}

std::vector<std::byte> Job::value(const cilica_argument* given, const Element& element, const char* what) {
  return about(what, [&] {
    if (given == nullptr) reject("It is null.");
    check_well_formed(*given);
    std::vector<std::byte> bytes(element.size);
    if (given->rank == 0 && given->type == element.type && size_of(*given) == element.size) {
      std::memcpy(bytes.data(), given->data, bytes.size());
    } else if (given->rank == 0 && is_number(given->type) && is_number(element.type)) {
      convert_number(given->type, given->data, element.type, bytes.data());
    } else {
      reject_mismatch(*given, describe(element.type, element.size, 0));
    }
    return bytes;
  });
}

void Job::refuse_graph() const {
  if (stream_->graph() != nullptr)
    reject("This call waits for its result, so a graph cannot record it. Do it on a stream.");
}

Array Job::temporary(const Element& element, uint64_t count) const {
  if (count == 0) return {nullptr, 0, 0, element};
  if (count > UINT64_MAX / element.size) check_allocation_size(device(), UINT64_MAX);
  return {std::make_shared<Buffer>(device(), count * element.size, false), 0, count, element};
}

void Job::clear(const Array& array) const {
  if (array.buffer) array.buffer->clear(*stream_, array.offset, array.bytes());
}

void Job::copy(const Array& from, const Array& to) const {
  if (from.buffer) to.buffer->copy_from(*stream_, to.offset, from.buffer, from.offset, from.bytes());
}

void Job::read(const Array& array, uint64_t index, void* destination) const {
  array.buffer->read(*stream_, array.offset + (index * array.element.size), destination, array.element.size);
}

bool Job::has_warps() const {
  static const bool is_rehearsal = platform::environment_variable("CILICA_CPU_LANES") == "gpu";
  const cilica_device_properties& its = device().properties();
  return device().is_host() ? is_rehearsal : its.kind == CILICA_DEVICE_CUDA && its.version_major >= 7;
}

Plan Job::plan(uint64_t count, Plan::Worker team, uint64_t most_workers) const {
  constexpr uint64_t kBlocksPerProcessor = 4;
  constexpr uint64_t kThreadsOfGpu = 4096;
  // A core's stretch repays waking it, and yet is too short for a sum of floats to drift.
  constexpr uint64_t kFewestUnitsOfCore = 16;
  constexpr uint64_t kMostUnitsOfThread = 256;
  const cilica_device_properties& its = device().properties();
  const uint64_t all = parts_of(count, kUnit);
  const uint64_t blocks = its.processor_count * kBlocksPerProcessor;
  const Plan::Worker worker = has_warps() ? team : Plan::Worker::Thread;
  uint64_t units = 0;
  if (worker == Plan::Worker::Warp) {
    units = parts_of(all, blocks * (kTeamBlock / kWarp));
  } else if (worker == Plan::Worker::Block) {
    units = 4 * parts_of(all, 4 * blocks);
  } else {
    const bool is_gpu = (its.flags & CILICA_DEVICE_IS_GPU) != 0;
    units =
        std::clamp(parts_of(all, is_gpu ? kThreadsOfGpu : blocks), is_gpu ? 1 : kFewestUnitsOfCore, kMostUnitsOfThread);
  }
  units = std::max(units, parts_of(all, most_workers));
  return {worker, static_cast<int64_t>(count), static_cast<int64_t>(units),
          static_cast<uint32_t>(parts_of(all, units))};
}

uint32_t Job::usual_block() const {
  constexpr uint32_t kOfAnyOpenClKernel = 32;
  const cilica_device_properties& its = device().properties();
  return std::min(its.kind == CILICA_DEVICE_OPENCL ? kOfAnyOpenClKernel : kTeamBlock, its.max_threads_per_block);
}

void Job::launch(const Method& method, const Plan& plan, std::vector<Value> values) const {
  uint32_t block = kTeamBlock;
  uint32_t workers_per_block = 1;
  if (plan.worker == Plan::Worker::Warp) {
    workers_per_block = plan.workers == 1 ? 1 : kTeamBlock / kWarp;
    block = workers_per_block * kWarp;
  } else if (plan.worker == Plan::Worker::Thread) {
    block = workers_per_block =
        (device().properties().flags & CILICA_DEVICE_IS_GPU) != 0 && plan.workers > 1 ? kWarp : 1;
  }
  values.insert(values.begin(), {plan.count, plan.units});
  launch(method, {static_cast<uint32_t>(parts_of(plan.workers, workers_per_block)), 1, 1}, block, values);
}

void Job::for_each(const Method& method, uint64_t count, std::vector<Value> values) const {
  const uint32_t block = usual_block();
  const uint64_t most = std::min<uint64_t>(1 << 30, uint64_t{device().properties().max_grid.x} * block);
  values.insert(values.begin(), {int64_t{0}, static_cast<int64_t>(count)});
  for (uint64_t first = 0; first < count; first += most) {
    values.front() = static_cast<int64_t>(first);
    launch(method, {static_cast<uint32_t>(parts_of(std::min(count - first, most), block)), 1, 1}, block, values);
  }
}

void Job::launch(const Method& method, cilica_dim3 grid, uint32_t block, const std::vector<Value>& values) const {
  constexpr uint64_t kShownElements = 16;
  const std::shared_ptr<Kernel> kernel = platform::per_process<Kernels>().find(method);
  std::vector<cilica_argument> arguments;
  for (const Value& value : values) {
    const translator::Parameter& parameter = kernel->signature()->parameters.at(arguments.size());
    cilica_argument& argument = arguments.emplace_back(
        cilica_argument{static_cast<cilica_type>(parameter.type), parameter.size, 0, 0, 0, 0, 0, 0, 0, nullptr});
    if (const auto* array = std::get_if<Array>(&value)) {
      argument.rank = 1;
      if (!array->buffer) continue;
      // No true handle is so small.
      argument.buffer = arguments.size();
      argument.offset = array->offset;
      argument.length0 = std::min(array->count, array->shows_length ? translator::kMaxArrayElements : kShownElements);
    } else if (const auto* integer = std::get_if<int64_t>(&value)) {
      argument.type = CILICA_TYPE_INT64;
      argument.data = const_cast<int64_t*>(integer);
    } else {
      const auto bytes = std::get<std::span<const std::byte>>(value);
      if (bytes.size() != parameter.size)
        throw std::logic_error("A value does not fit its parameter in " + method.name);
      argument.data = const_cast<std::byte*>(bytes.data());
    }
  }
  for (const Operator& each : method.operators) {
    const size_t wanted = each.kernel->signature()->given().size() - 1 - each.operand_count;
    if (each.arguments.size() != wanted)
      reject("The operator '{}' takes {} more arguments, but was given {}.", each.kernel->name(), wanted,
             each.arguments.size());
    for (const cilica_argument& captured : each.arguments) {
      if (captured.rank != 0 && captured.buffer != 0) find_buffer_(captured.buffer);
      arguments.push_back(captured);
    }
  }
  const cilica_launch_descriptor descriptor{
      sizeof descriptor, grid, {block, 1, 1}, 0, static_cast<uint32_t>(arguments.size()), arguments.data()};
  cilica::launch(*stream_, *kernel, descriptor, [&](cilica_buffer handle) {
    return handle <= values.size() ? std::get<Array>(values[static_cast<size_t>(handle) - 1]).buffer
                                   : find_buffer_(handle);
  });
}

}  // namespace cilica::algorithms
