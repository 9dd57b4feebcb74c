#include "maths/vendor_library.h"

#include <map>
#include <optional>

#include "error.h"
#include "platform/fork.h"
#include "platform/host.h"
#include "platform/threads.h"

namespace cilica::maths {
namespace {

struct Loaded {
  platform::Mutex mutex;
  std::map<platform::Driver, std::optional<platform::SharedLibrary>> libraries;
};

}  // namespace

const platform::SharedLibrary* vendor_library(platform::Driver which) {
  const std::string setting = platform::environment_variable("CILICA_LIBRARIES");
  if (setting == "none") return nullptr;
  if (!setting.empty()) reject("CILICA_LIBRARIES is '{}'. Set it to none, or unset it.", setting);
  auto& loaded = platform::per_process<Loaded>();
  const std::lock_guard lock(loaded.mutex);
  const auto [place, is_new] = loaded.libraries.try_emplace(which, std::nullopt);
  std::optional<platform::SharedLibrary>& library = place->second;
  if (is_new) library = platform::SharedLibrary::try_open(which);
  return library ? &*library : nullptr;
}

}  // namespace cilica::maths
