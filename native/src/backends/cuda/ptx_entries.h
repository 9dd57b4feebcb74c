#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "backends/backend.h"

namespace cilica::backend::cuda {

using PtxEntries = std::map<std::string, std::vector<SourceParameter>>;

/// The kernels of hand-written PTX, by name. The driver would read as many arguments as an entry declares, whatever it
/// was given, so we must know them. Mistakes in the text are left for the driver to find.
PtxEntries read_ptx_entries(std::string_view ptx);

}  // namespace cilica::backend::cuda
