// The bytes of a module file, which docs/module-files.md specifies. A file that any release wrote must open in every
// later one, so the format may only gain chunks, and fields at the ends of chunks.
#pragma once

#include "recording/contents.h"

namespace cilica::translator::recording {

Blob write_module_file(const Contents& contents, const std::string& name);

/// A `BadFile` error completes the sentence "This is not a valid module file: ...".
Contents read_module_file(Bytes file);

}  // namespace cilica::translator::recording
