#pragma once

#include "backends/backend.h"
#include "backends/cuda/cuda_context.h"

namespace cilica::backend::cuda {

std::unique_ptr<Memory> allocate_memory(Context& context, size_t size);
std::unique_ptr<PinnedMemory> allocate_pinned_memory(Context& context, size_t size);
/// With `borrowed`, it queues its work on that stream of another library.
std::unique_ptr<Queue> create_queue(Context& context, std::optional<uint64_t> borrowed = {});

}  // namespace cilica::backend::cuda
