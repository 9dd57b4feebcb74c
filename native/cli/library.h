// cilica.h, with exceptions and owned handles.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cilica.h"

namespace cilica::cli {

class Failure : public std::runtime_error {
 public:
  Failure(cilica_status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  [[nodiscard]] cilica_status status() const { return status_; }

 private:
  cilica_status status_;
};

inline void ok(cilica_status status) {
  if (status != CILICA_OK) throw Failure(status, cilica_last_error());
}

/// What a function gives through its last parameter.
template <typename Result, typename Function, typename... Arguments>
Result get(Function function, const Arguments&... arguments) {
  Result result{};
  if constexpr (requires { result.struct_size; }) result.struct_size = sizeof result;
  ok(function(arguments..., &result));
  return result;
}

class Handle {
 public:
  template <typename Function, typename... Arguments>
  static Handle from(Function function, const Arguments&... arguments) {
    return Handle(get<cilica_handle>(function, arguments...));
  }
  Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, 0)) {}
  ~Handle() { cilica_release(value_); }

  operator cilica_handle() const { return value_; }

 private:
  explicit Handle(cilica_handle value) : value_(value) {}

  cilica_handle value_;
};

/// Their strings live as long as the module.
inline std::vector<cilica_module_item> items_of(cilica_module module, cilica_module_list list) {
  std::vector<cilica_module_item> items(get<uint32_t>(cilica_module_get_count, module, list));
  for (uint32_t i = 0; i < items.size(); ++i)
    items[i] = get<cilica_module_item>(cilica_module_get_item, module, list, i);
  return items;
}

inline Handle translate_method(cilica_module assembly, uint32_t token, bool is_loop_body) {
  cilica_method_descriptor method{};
  method.struct_size = sizeof method;
  method.token = token;
  method.is_loop_body = is_loop_body ? 1 : 0;
  // Only the running program knows its delegates and its objects' types. Taken as null, they are no error.
  method.inspector = [](void*, const char* const*, const uint32_t*, uint32_t, cilica_object*) {};
  return Handle::from(cilica_kernel_create_from_method, assembly, &method);
}

}  // namespace cilica::cli
