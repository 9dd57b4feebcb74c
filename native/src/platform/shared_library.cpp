#include "platform/shared_library.h"

#include <dlfcn.h>

#include <cstdlib>
#include <vector>

#include "error.h"

namespace cilica::platform {
namespace {

std::vector<const char*> files_of(Driver driver) {
  if (driver == Driver::Mono) {
    const char* chosen = std::getenv("CILICA_MONO_LIBRARY");
    return {chosen != nullptr && *chosen != '\0' ? chosen : "libmonosgen-2.0.so.1"};
  }
  // Never the bare libcuda.so: that name is often the toolkit's stub.
  if (driver == Driver::Cuda) return {"libcuda.so.1", "/usr/lib/wsl/lib/libcuda.so.1"};
  // Some boards ship the vendor's library under the bare name, with no ICD loader.
  return {"libOpenCL.so.1", "libOpenCL.so"};
}

}  // namespace

SharedLibrary::SharedLibrary(Driver driver) {
  std::vector<std::string> failures;
  for (const char* file : files_of(driver)) {
    // Mono's own native libraries expect to find its symbols.
    handle_ = dlopen(file, RTLD_NOW | (driver == Driver::Mono ? RTLD_GLOBAL : RTLD_LOCAL));
    if (handle_ != nullptr) {
      name_ = file;
      return;
    }
    failures.emplace_back(dlerror());
  }
  if (driver == Driver::Mono) fail(CILICA_ERROR_NO_MONO, "{}", failures.front());
  fail(CILICA_ERROR_NO_DEVICE, "No driver could be loaded ({}). Install {}.", fmt::join(failures, "; "),
       driver == Driver::Cuda ? "NVIDIA's display driver" : "an OpenCL ICD loader and your device's OpenCL driver");
}

void* SharedLibrary::try_find(const char* symbol) const { return dlsym(handle_, symbol); }

void* SharedLibrary::find(const char* symbol) const {
  void* address = dlsym(handle_, symbol);
  if (address == nullptr) {
    fail(CILICA_ERROR_NO_DEVICE, "{} is too old: it lacks {}. Update the driver.", name_, symbol);
  }
  return address;
}

}  // namespace cilica::platform
