// libFuzzer's side. CILICA_FUZZ names the target, and the last argument is a folder for its corpus.
#include <algorithm>
#include <fstream>

#include "targets.h"

namespace {

const Target* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t limit);

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const char* name = std::getenv("CILICA_FUZZ");
  for (const Target& target : targets()) chosen = name != nullptr && target.name == name ? &target : chosen;
  if (chosen == nullptr) throw std::runtime_error("CILICA_FUZZ names no target.");
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (!std::filesystem::is_directory(corpus)) return 0;
  int number = 0;
  for (const std::string& seed : chosen->seeds())
    std::ofstream(corpus / std::to_string(number++), std::ios::binary) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen->run({data, data + size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t limit, unsigned seed) {
  // A byte more or less would move all that the offsets in a file lead to.
  if (chosen->name == "assembly" || chosen->name == "symbols" || chosen->name == "module_file") {
    if (seed % 16 == 0 || size < 16) return LLVMFuzzerMutate(data, size, limit);
    LLVMFuzzerMutate(data + (seed / 16 % (size - 8)), 8, 8);
    return size;
  }
  if (chosen->name != "python" || seed % 4 == 0) return LLVMFuzzerMutate(data, size, limit);
  const std::string changed = mutate_python_tree({data, data + size}, seed);
  if (changed.size() > limit) return size;
  std::ranges::copy(changed, data);
  return changed.size();
}
// NOLINTEND(readability-identifier-naming)
