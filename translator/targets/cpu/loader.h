#pragma once

#include <string>

#include "translator/targets.h"

namespace cilica::translator::targets {

/// Links an object file into this process, and fills in the entry and the memory of `code`.
void load_object(const std::string& object, const std::string& entry_symbol, CpuCode& code);

}  // namespace cilica::translator::targets
