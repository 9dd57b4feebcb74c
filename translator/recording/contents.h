// What a module file holds. Nothing here depends on the host, the device or this release's translator.
#pragma once

#include <map>
#include <memory>

#include "metadata/assembly_source.h"
#include "translator/recording.h"

namespace cilica::translator::recording {

using metadata::Bytes;
using Blob = std::vector<uint8_t>;
using Checksum = std::array<uint8_t, 32>;

struct RecordedMethod {
  Blob body;                             ///< With its header and exception clauses, as in the assembly.
  std::map<uint32_t, SourceLine> lines;  ///< By the IL offset at which each starts.
};

struct RecordedAssembly {
  metadata::Language language = metadata::Language::Other;
  Checksum checksum{};
  Blob metadata;
  std::map<uint32_t, RecordedMethod> methods;  ///< By row.
  std::map<uint32_t, Blob> field_data;         ///< By row.
};

struct PortableValue {
  uint32_t rank = 0;
  std::array<uint32_t, 3> lengths{1, 1, 1};
  bool is_null = false;
  Blob elements;
};

struct Contents {
  std::string name;
  std::vector<std::string> notes;
  std::vector<std::shared_ptr<RecordedAssembly>> assemblies;
  std::vector<RecordedKernel> kernels;
  std::map<StaticName, PortableValue> values;
};

}  // namespace cilica::translator::recording
