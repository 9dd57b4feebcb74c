#include "translator/digest.h"

#include <llvm/Support/BLAKE3.h>

#include <bit>

namespace cilica::translator {

Digest digest_of(std::span<const std::string_view> parts) {
  llvm::BLAKE3 hash;
  for (const std::string_view part : parts) {
    hash.update(std::bit_cast<std::array<uint8_t, 8>>(uint64_t{part.size()}));
    hash.update(llvm::StringRef(part));
  }
  return hash.final();
}

}  // namespace cilica::translator
