#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace cilica::translator {

using Digest = std::array<uint8_t, 32>;

/// LLVM's BLAKE3, over each part's length and bytes.
Digest digest_of(std::span<const std::string_view> parts);

}  // namespace cilica::translator
