#pragma once

#include <string>
#include <vector>

#include "kernel/source_map.h"

namespace cilica::translator::kernel {

/// Users see these numbers, as CIL001 and so on: never change one. Each has an entry in docs/errors.md.
enum class RefusalCode : uint8_t {
  HeapObject = 1,
  LibraryMember = 2,
  Catch = 3,
  Instruction = 4,
  Type = 5,
  KernelSignature = 6,
  ParameterType = 7,
  FieldType = 8,
  FieldWrite = 9,
  VariableSize = 10,
  StoredAllocation = 11,
  VirtualCall = 12,
  NoBody = 13,
  MissingAssembly = 14,
  RecursionOnOpenCl = 15,
  InsideRecursion = 16,
  DeviceFeature = 17,
  Limit = 18,
  ComputedText = 19,
};

/// Valid code that cannot run on a device. Front ends throw one, and catch it where they can carry on.
struct Refusal {
  RefusalCode code;
  std::string subject;  ///< Completes the code's sentence.
  /// Refusals with one cause, such as each use of a `List<T>`, are listed once for each method. May be empty.
  std::string cause = {};        // NOLINT(readability-redundant-member-init): lets callers leave it out
  const char* advice = nullptr;  ///< Replaces the code's own.
};

struct PlacedRefusal {
  Refusal refusal;
  CallChain chain;
};

/// Throws the `UserError` that lists them, in the format that compilers use.
[[noreturn]] void refuse(const std::string& kernel_name, const SourceMap& sources,
                         const std::vector<PlacedRefusal>& refusals);

}  // namespace cilica::translator::kernel
