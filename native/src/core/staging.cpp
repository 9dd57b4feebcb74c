#include "core/staging.h"

#include <algorithm>

namespace cilica {

void Staging::upload(const Device& device) {
  const std::span<HostArray> arrays = arguments_.arrays_to_stage();
  std::ranges::sort(arrays, {}, &HostArray::data);
  size_t slot = 0;
  for (auto first = arrays.begin(); first != arrays.end();) {
    std::byte* start = first->data;
    std::byte* end = start + first->size;
    auto last = first + 1;
    for (; last != arrays.end() && last->data < end; ++last) end = std::max(end, last->data + last->size);

    // An array that starts later may need more alignment than the first, so keep the host's.
    const size_t padding =
        (last - 1)->data == start ? 0 : reinterpret_cast<uintptr_t>(start) % translator::kBlockAlignment;
    const auto size = static_cast<size_t>(end - start);
    check_allocation_size(device, padding + size);
    backend::Memory& memory = turn_.temporary(slot++, padding + size);
    turn_->write(memory, padding, start, size);
    for (; first != last; ++first) {
      arguments_.place(first->argument, memory, padding + static_cast<size_t>(first->data - start));
    }
  }
}

void Staging::download() {
  std::byte* copied_up_to = nullptr;
  for (const HostArray& array : arguments_.arrays_to_stage()) {
    std::byte* start = std::max(array.data, copied_up_to, std::less());
    std::byte* end = array.data + array.size;
    if (!array.may_be_written || start >= end) continue;
    const backend::Argument& placed = arguments_.list()[array.argument];
    turn_->read(*placed.memory, placed.offset + static_cast<size_t>(start - array.data), start,
                static_cast<size_t>(end - start));
    copied_up_to = end;
  }
}

}  // namespace cilica
