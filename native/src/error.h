#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "cilica.h"

namespace cilica {

/// A failure that is not our own bug. The message names the cause and the way out.
class Error : public std::runtime_error {
 public:
  Error(cilica_status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  [[nodiscard]] cilica_status status() const { return status_; }

 private:
  cilica_status status_;
};

template <typename... Values>
[[noreturn, gnu::cold, gnu::noinline]] void fail(cilica_status status, fmt::format_string<Values...> text,
                                                 Values&&... values) {
  throw Error(status, fmt::format(text, std::forward<Values>(values)...));
}

template <typename... Values>
[[noreturn]] void reject(fmt::format_string<Values...> text, Values&&... values) {
  fail(CILICA_ERROR_INVALID_ARGUMENT, text, std::forward<Values>(values)...);
}

}  // namespace cilica
