#include "core/arguments.h"

#include <algorithm>
#include <cstring>

#include "core/argument_checks.h"

namespace cilica {
namespace {

void copy_value(const cilica_argument& given, std::byte* destination) {
  std::memcpy(destination, given.data, size_of(given));
  if (given.type == CILICA_TYPE_BOOL && *destination != std::byte{0}) *destination = std::byte{1};
}

}  // namespace

template <typename Parameter>
void Arguments::pack_all(const Kernel& kernel, std::span<const cilica_argument> given,
                         std::span<const Parameter> parameters) {
  if (given.size() != parameters.size()) {
    std::vector<std::string> names;
    for (const Parameter& parameter : parameters) names.push_back(parameter.type_name + " " + parameter.name);
    reject("Kernel '{}' takes {} argument{} ({}), but was given {}.", kernel.name(), parameters.size(),
           parameters.size() == 1 ? "" : "s", fmt::join(names, ", "), given.size());
  }
  list_.reserve(given.size());
  buffers_.reserve(given.size());
  for (size_t i = 0; i < given.size(); ++i) {
    try {
      check_well_formed(given[i]);
      pack(given[i], parameters[i]);
    } catch (const Error& error) {
      fail(error.status(), "Kernel '{}', argument {} ('{}'): {}", kernel.name(), i + 1, parameters[i].name,
           error.what());
    }
  }
}

void Arguments::pack_translated(const Kernel& kernel, std::span<const cilica_argument> given,
                                const translator::BlockHeader& header) {
  const translator::Signature& signature = *kernel.signature();
  block_bytes_ = signature.block_bytes;
  if (block_bytes_ > block_.size()) throw std::logic_error("The translator made too large an argument block.");
  std::memset(block_.data(), 0, block_bytes_);
  std::memcpy(block_.data(), &header, sizeof header);
  pack_all(kernel, given, signature.given());
  if (signature.prints) list_.push_back({.is_array = true, .block_offset = signature.parameters.back().offset});
}

void Arguments::pack_hand_written(const Kernel& kernel, std::span<const cilica_argument> given,
                                  std::span<const backend::SourceParameter> parameters) {
  pack_all(kernel, given, parameters);
}

void Arguments::pack(const cilica_argument& given, const translator::Parameter& parameter) {
  const auto type = static_cast<cilica_type>(parameter.type);
  std::byte* slot = &block_[parameter.offset];
  if (given.rank != parameter.rank || given.type != type || size_of(given) != parameter.size) {
    if (given.rank != 0 || parameter.rank != 0 || !is_number(given.type) || !is_number(type)) {
      reject_mismatch(given,
                      fmt::format("{} ({})", describe(type, parameter.size, parameter.rank), parameter.type_name));
    }
    convert_number(given.type, given.data, type, slot);
  } else if (given.rank == 0) {
    copy_value(given, slot);
  } else {
    translator::ArraySlot array = {0, {given.length0, given.length1, given.length2}};
    if ((given.flags & CILICA_ARGUMENT_NULL) != 0) {
      if (!parameter.is_nullable) reject("Only an array in a field can be null. Pass an empty array.");
      if (given.length0 != 0) reject("It is null, so its length must be 0.");
      array.lengths[0] = translator::ArraySlot::kNull;
    }
    std::memcpy(slot, &array, translator::ArraySlot::bytes(given.rank));
    add_array(given, parameter.offset, parameter.alignment, count_elements(given, translator::kMaxArrayElements),
              parameter.may_be_written);
  }
}

void Arguments::pack(const cilica_argument& given, const backend::SourceParameter& parameter) {
  // Each argument gets an aligned place of its own in the block, which the back end passes on separately.
  constexpr uint32_t kStep = translator::kBlockAlignment;
  const uint32_t offset = block_bytes_;
  const uint64_t room = given.rank == 0 ? (uint64_t{size_of(given)} + kStep - 1) / kStep * kStep : kStep;
  if (room > block_.size() - offset) reject("The arguments take more than {} bytes. Use an array.", block_.size());
  block_bytes_ += static_cast<uint32_t>(room);

  if (!(given.rank == 0 ? parameter.takes_value : parameter.takes_array)) {
    reject_mismatch(given, fmt::format("{} ({})", given.rank == 0 ? "an array" : "a value", parameter.type_name));
  }
  const bool is_typed = parameter.type && is_number(given.type);
  const cilica_type type = parameter.type.value_or(CILICA_TYPE_STRUCT);
  const bool is_same_width = is_integer(given.type) && is_integer(type) && size_of(given) == cilica::size_of(type);
  if (given.rank != 0) {
    if (is_typed && !parameter.takes_value && given.type != type && !is_same_width) {
      reject_mismatch(given, fmt::format("an array of {} ({})", name_of(type), parameter.type_name));
    }
    std::memset(&block_[offset], 0, kStep);
    add_array(given, offset, std::max(cilica::size_of(given.type), 1U),
              count_elements(given, INT64_MAX / size_of(given)), parameter.may_be_written);
    return;
  }

  uint32_t size = size_of(given);
  if (is_typed && (parameter.has_sign || !is_same_width)) {
    convert_number(given.type, given.data, type, &block_[offset]);
    size = cilica::size_of(type);
  } else if (const uint32_t wanted = parameter.type ? cilica::size_of(type) : parameter.size;
             wanted == 0 || wanted == size) {
    copy_value(given, &block_[offset]);
  } else {
    reject_mismatch(given, fmt::format("a value of {} bytes ({})", wanted, parameter.type_name));
  }
  list_.push_back({.block_offset = offset, .size = size});
}

void Arguments::add_array(const cilica_argument& given, uint32_t block_offset, uint32_t alignment, uint64_t elements,
                          bool may_be_written) {
  if (may_be_written && (given.flags & CILICA_ARGUMENT_READ_ONLY) != 0) {
    reject("The array is read-only, and the kernel may write it. Pass a copy that can be written.");
  }
  const uint64_t bytes = elements * size_of(given);
  const size_t argument = list_.size();
  list_.push_back({.is_array = true, .block_offset = block_offset, .bytes = bytes, .may_be_written = may_be_written});

  if (given.buffer != 0) {
    const Buffer& buffer = *buffers_.emplace_back(find_buffer_(given.buffer));
    buffer.check_range(device_, given.offset, bytes);
    if ((given.offset & (alignment - 1)) != 0) {
      reject("Its offset, {}, is not aligned to {} bytes, as its elements must be.", given.offset, alignment);
    }
    if (bytes != 0) place(argument, *buffer.memory(), given.offset);
    return;
  }

  if (given.offset != 0) reject("It has an offset but no buffer. For host memory, move `data` instead.");
  if (bytes == 0) return;
  const uint64_t address = reinterpret_cast<uintptr_t>(given.data);
  if (address == 0) reject("It has {} elements, but neither a buffer nor host memory.", elements);
  if (bytes > UINTPTR_MAX - address) reject("Its {} bytes do not fit in host memory.", bytes);
  if ((address & (alignment - 1)) != 0) {
    reject("Its address is not aligned to {} bytes, as its elements must be.", alignment);
  }
  uses_host_memory_ = true;
  if (device_.is_host()) {
    std::memcpy(&block_[block_offset], &address, sizeof address);
  } else {
    arrays_to_stage_.push_back(
        {static_cast<std::byte*>(given.data), static_cast<size_t>(bytes), may_be_written, argument});
  }
}

void Arguments::set_loop_range(const translator::LoopRange& range) {
  std::memcpy(&block_[translator::kLoopRangeOffset], &range, sizeof range);
}

void place_array(backend::Argument& array, std::span<std::byte> block, backend::Memory& memory, uint64_t offset) {
  array.memory = &memory;
  array.offset = offset;
  const uint64_t address = memory.address() + offset;
  std::memcpy(&block[array.block_offset], &address, sizeof address);
}

}  // namespace cilica
