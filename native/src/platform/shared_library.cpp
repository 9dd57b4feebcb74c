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
  if (driver == Driver::CuBlas)
    return {"libcublas.so.13", "libcublas.so.12", "libcublas.so.11", "/usr/local/cuda/lib64/libcublas.so"};
  if (driver == Driver::CuFft)
    return {"libcufft.so.12", "libcufft.so.11", "libcufft.so.10", "/usr/local/cuda/lib64/libcufft.so"};
  if (driver == Driver::ClBlast) return {"libclblast.so.1"};
  if (driver == Driver::OpenBlas) return {"libopenblas.so.0"};
  if (driver == Driver::Fftw) return {"libfftw3.so.3"};
  if (driver == Driver::FftwSingle) return {"libfftw3f.so.3"};
  // Some boards ship the vendor's library under the bare name, with no ICD loader.
  return {"libOpenCL.so.1", "libOpenCL.so"};
}

}  // namespace

SharedLibrary::SharedLibrary(Driver driver, std::vector<std::string>& failures) {
  for (const char* file : files_of(driver)) {
    // Mono's own native libraries expect to find its symbols.
    handle_ = dlopen(file, RTLD_NOW | (driver == Driver::Mono ? RTLD_GLOBAL : RTLD_LOCAL));
    if (handle_ != nullptr) {
      name_ = file;
      return;
    }
    failures.emplace_back(dlerror());
  }
}

std::optional<SharedLibrary> SharedLibrary::try_open(Driver driver) {
  std::vector<std::string> failures;
  SharedLibrary library(driver, failures);
  return library.handle_ != nullptr ? std::optional(std::move(library)) : std::nullopt;
}

SharedLibrary::SharedLibrary(Driver driver) {
  std::vector<std::string> failures;
  *this = SharedLibrary(driver, failures);
  if (handle_ != nullptr) return;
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
