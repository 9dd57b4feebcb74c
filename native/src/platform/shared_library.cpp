#include "platform/shared_library.h"

#include <dlfcn.h>

#include <vector>

#include "error.h"

namespace cilica::platform {
namespace {

std::vector<const char*> files_of(Driver driver) {
  // Never the bare libcuda.so: that name is often the toolkit's stub.
  if (driver == Driver::Cuda) return {"libcuda.so.1", "/usr/lib/wsl/lib/libcuda.so.1"};
  // Some boards ship the vendor's library under the bare name, with no ICD loader.
  return {"libOpenCL.so.1", "libOpenCL.so"};
}

}  // namespace

SharedLibrary::SharedLibrary(Driver driver) {
  std::vector<std::string> failures;
  for (const char* file : files_of(driver)) {
    handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) {
      name_ = file;
      return;
    }
    failures.emplace_back(dlerror());
  }
  fail(CILICA_ERROR_NO_DEVICE, "No driver could be loaded ({}). Install {}.", fmt::join(failures, "; "),
       driver == Driver::Cuda ? "NVIDIA's display driver" : "an OpenCL ICD loader and your device's OpenCL driver");
}

void* SharedLibrary::find(const char* symbol) const {
  void* address = dlsym(handle_, symbol);
  if (address == nullptr) {
    fail(CILICA_ERROR_NO_DEVICE, "{} is too old: it lacks {}. Update the driver.", name_, symbol);
  }
  return address;
}

}  // namespace cilica::platform
