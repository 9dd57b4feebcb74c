#pragma once

#include <vector>

#include "translator/program.h"

namespace cilica::translator::metadata {

/// Rebuilds the file of an assembly that a runtime has loaded into this process, from any address in its metadata.
///
/// Runtimes tell where the metadata is, but not the PE header before it, which alone has the source language and
/// leads to the IL, the fields' data and the symbols. So the header is searched for, and is known by its leading
/// back to that metadata.
std::vector<uint8_t> copy_loaded_image(uintptr_t inside_metadata, const ReadMemory& read);

}  // namespace cilica::translator::metadata
