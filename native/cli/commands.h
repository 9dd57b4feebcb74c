#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace cilica::cli {

using Json = nlohmann::ordered_json;

/// What a command found, in both forms. Only one is printed.
struct Report {
  Json json = Json::object();
  std::string text;
  bool has_failed = false;

  template <typename... Values>
  void line(fmt::format_string<Values...> pattern, Values&&... values) {
    text += fmt::format(pattern, std::forward<Values>(values)...) + "\n";
  }
};

/// "1 kernel", "2 kernels".
inline std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// An assembly or a module file, and the kernels that are wanted of it.
struct Input {
  std::string path;
  std::vector<std::string> references;
  std::vector<std::string> kernels;  ///< Empty for all.
  bool shows_progress = true;
};

struct CheckOptions {
  std::vector<std::string> targets;
  bool only_warns = false;
};

struct TranslateOptions {
  std::string output;
  std::string emit = "cdfy";
  bool skips_statics = false;
};

Report list_devices();
Report run_doctor();
Report show_cache();
Report clear_cache();
Report check(const Input& input, const CheckOptions& options);
Report translate(const Input& input, const TranslateOptions& options);
Report inspect(const Input& input);

}  // namespace cilica::cli
