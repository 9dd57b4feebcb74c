#pragma once

#include <stdexcept>
#include <string>

namespace cilica::translator {

/// Something that the user can mend. The message names the cause and the way out.
class UserError : public std::runtime_error {
 public:
  enum class Kind {
    NotFound,  ///< No such file or kernel.
    BadFile,   ///< Not an assembly, or a damaged one.
    Refused,   ///< Valid code that cannot run on the device.
  };

  UserError(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// A bug in the translator or in LLVM.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace cilica::translator
