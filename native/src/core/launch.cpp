#include "core/launch.h"

#include "core/graph.h"
#include "core/loop_plan.h"
#include "core/staging.h"

namespace cilica {
namespace {

std::string text_of(const cilica_dim3& size) { return fmt::format("{} x {} x {}", size.x, size.y, size.z); }
bool has_zero(const cilica_dim3& size) { return size.x == 0 || size.y == 0 || size.z == 0; }
bool exceeds(const cilica_dim3& size, const cilica_dim3& limit) {
  return size.x > limit.x || size.y > limit.y || size.z > limit.z;
}

void check_device_limits(const Device& device, const Kernel& kernel, const cilica_dim3& grid,
                         const cilica_dim3& block) {
  const cilica_device_properties& limits = device.properties();
  if (has_zero(block)) {
    reject("Kernel '{}': the block of {} threads is empty. Give 1 for a dimension that is not used.", kernel.name(),
           text_of(block));
  }
  if (exceeds(block, limits.max_block) || uint64_t{block.x} * block.y * block.z > limits.max_threads_per_block) {
    reject("Kernel '{}': the block of {} threads is too large. {} allows {} threads in a block, and at most {}.",
           kernel.name(), text_of(block), device.label(), limits.max_threads_per_block, text_of(limits.max_block));
  }
  if (exceeds(grid, limits.max_grid)) {
    reject("Kernel '{}': the grid of {} blocks is too large. {} allows {}.", kernel.name(), text_of(grid),
           device.label(), text_of(limits.max_grid));
  }
  // Kernels number their threads in an `int`. Blocks are too small for that to overflow in y or z.
  if (uint64_t{grid.x} * block.x > INT32_MAX) {
    reject("Kernel '{}': the grid is too large. {} blocks of {} threads are more than {} threads in one dimension.",
           kernel.name(), grid.x, block.x, INT32_MAX);
  }
}

void check_kernel_limits(const Device& device, const Kernel& kernel, const backend::CodeInfo& code,
                         const backend::Launch& work) {
  const cilica_dim3& block = work.block;
  if (block.x * block.y * block.z > code.max_threads_per_block && !code.may_exceed_max_threads) {
    reject("Kernel '{}': the block of {} threads is too large. On {} this kernel allows {} threads in a block.",
           kernel.name(), text_of(block), device.label(), code.max_threads_per_block);
  }
  const uint32_t limit = device.properties().shared_bytes_per_block;
  if (uint64_t{code.static_shared_bytes} + work.dynamic_shared_bytes > limit) {
    reject("Kernel '{}': {} bytes of static and {} of dynamic shared memory are too large. {} has {} for a block.",
           kernel.name(), code.static_shared_bytes, work.dynamic_shared_bytes, device.label(), limit);
  }
}

/// Calls `launch_all` with a function that queues or records one launch. Any arrays in host memory are on the device
/// meanwhile.
template <typename LaunchAll>
void run(Stream& stream, Kernel& kernel, Arguments& arguments, LaunchAll launch_all) {
  Device& device = stream.device();
  // Code is picked last, when arrays have their places on the device.
  const auto pick = [&](const backend::Launch& work) {
    const Pick picked = device.pool().making_room([&] { return kernel.code_for(device, work); });
    check_kernel_limits(device, kernel, picked.code.info(), work);
    return picked;
  };
  if (Graph* graph = stream.graph()) {
    if (arguments.uses_host_memory()) {
      reject(
          "Kernel '{}' uses an array or a variable in host memory, so it cannot be recorded in a graph. Put that in a "
          "device array.",
          kernel.name());
    }
    return launch_all(
        [&](const backend::Launch& work) { graph->add_launch(kernel, pick(work).code, work, arguments); });
  }

  const Stream::Turn turn(stream);
  const auto enqueue = [&](const backend::Launch& work) {
    const auto [code, contest] = pick(work);
    contest != nullptr ? contest->launch(turn, work) : turn.launch({code, work});
  };
  for (const std::shared_ptr<Buffer>& buffer : arguments.buffers()) buffer->make_ready(turn);
  if (kernel.signature() != nullptr && kernel.signature()->prints) {
    arguments.place(arguments.list().size() - 1, turn.log_to_write(), 0);
  }
  if (!arguments.uses_host_memory()) return launch_all(enqueue);

  // Results come back after a fault too, as they do on a device that works in place.
  Staging staging(turn, arguments);
  staging.upload(device);
  launch_all(enqueue);
  staging.download();
  turn.synchronize();
}

bool is_loop_body(const Kernel& kernel) { return kernel.signature() != nullptr && kernel.signature()->loop_rank != 0; }

}  // namespace

void launch(Stream& stream, Kernel& kernel, const cilica_launch_descriptor& descriptor, const FindBuffer& find_buffer) {
  if (is_loop_body(kernel)) reject("Kernel '{}' is a loop body. Launch it as a loop.", kernel.name());
  Device& device = stream.device();
  check_device_limits(device, kernel, descriptor.grid, descriptor.block);

  Arguments arguments(device, find_buffer);
  const std::span given(descriptor.arguments, descriptor.argument_count);
  if (kernel.signature() != nullptr) {
    arguments.pack_translated(kernel, given, {stream.report_address(), kernel.id(), descriptor.dynamic_shared_bytes});
  } else {
    arguments.pack_hand_written(kernel, given, kernel.general_code(device).info().source_parameters);
  }
  if (has_zero(descriptor.grid)) return;

  run(stream, kernel, arguments, [&](const auto& enqueue) {
    enqueue({descriptor.grid, descriptor.block, descriptor.dynamic_shared_bytes, arguments.block(), arguments.list()});
  });
}

void launch_loop(Stream& stream, Kernel& kernel, const cilica_loop_descriptor& descriptor,
                 const FindBuffer& find_buffer) {
  if (!is_loop_body(kernel))
    reject("Kernel '{}' is not a loop body. Launch it with a grid and a block.", kernel.name());
  Device& device = stream.device();
  // Elsewhere any kernel takes the blocks that a plan chooses, so nothing need be compiled yet.
  const uint32_t max_threads = device.properties().kind == CILICA_DEVICE_OPENCL
                                   ? kernel.general_code(device).info().max_threads_per_block
                                   : device.properties().max_threads_per_block;
  LoopPlan plan(kernel, descriptor, device.properties(), max_threads);

  Arguments arguments(device, find_buffer);
  arguments.pack_translated(kernel, {descriptor.arguments, descriptor.argument_count},
                            {stream.report_address(), kernel.id(), 0});
  if (plan.is_empty()) return;

  run(stream, kernel, arguments, [&](const auto& enqueue) {
    do {
      arguments.set_loop_range(plan.range());
      enqueue({plan.grid(), plan.block(), 0, arguments.block(), arguments.list()});
    } while (plan.advance());
  });
}

}  // namespace cilica
