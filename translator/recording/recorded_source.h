#pragma once

#include "recording/contents.h"

namespace cilica::translator::recording {

/// An assembly source that answers from a recording.
std::shared_ptr<const metadata::AssemblySource> open_recorded(std::shared_ptr<const RecordedAssembly> assembly);

/// Of the metadata of `source`, and of its own version of each body and datum that `recorded` has.
Checksum source_checksum(const metadata::AssemblySource& source, const RecordedAssembly& recorded);

}  // namespace cilica::translator::recording
