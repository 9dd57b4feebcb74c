#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cilica::platform {

enum class Driver : unsigned char { Cuda, OpenCl, Mono, CuBlas, CuFft, ClBlast, OpenBlas, Fftw, FftwSingle };

/// A driver's library. It is never unloaded, since drivers leave threads running.
class SharedLibrary {
 public:
  /// Throws `Error`, listing every file that was tried.
  explicit SharedLibrary(Driver driver);
  static std::optional<SharedLibrary> try_open(Driver driver);

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Throws `Error` if the library lacks the symbol.
  template <typename Function>
  void bind(Function*& function, const char* symbol) const {
    function = reinterpret_cast<Function*>(find(symbol));
  }

  /// Gives null if the library lacks the symbol.
  template <typename Function>
  void try_bind(Function*& function, const char* symbol) const {
    function = reinterpret_cast<Function*>(try_find(symbol));
  }

 private:
  /// The handle stays null if no file loads.
  SharedLibrary(Driver driver, std::vector<std::string>& failures);

  [[nodiscard]] void* try_find(const char* symbol) const;
  [[nodiscard]] void* find(const char* symbol) const;

  void* handle_ = nullptr;
  std::string name_;
};

}  // namespace cilica::platform
