#pragma once

#include <string>

#include "module/mono_protocol.h"
#include "platform/helper_process.h"
#include "translator/program.h"

namespace cilica::mono {

/// An assembly that is loaded in a `cilica-mono` process. Members throw `Error`. `need` completes "… needs Mono".
class Session {
 public:
  /// `folder` is where the paths of the program's files start.
  Session(const translator::Program& program, const std::filesystem::path& folder, const std::string& need);

  /// False after Mono has stopped, and in a forked child.
  [[nodiscard]] bool is_usable() const { return is_running_ && !process_->is_inherited(); }

  /// Gives what was asked for, and appends to `printed`.
  std::string ask(const Writer& request, const std::string& need, std::u16string& printed);

 private:
  std::optional<platform::HelperProcess> process_;
  bool is_running_ = true;
};

}  // namespace cilica::mono
