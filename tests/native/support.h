// Thin helpers over cilica.h, which is all that these tests see of the library.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <initializer_list>
#include <numeric>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "cilica.h"

/// Ends the test if the call failed.
inline void ok(cilica_status status) {
  if (status != CILICA_OK) throw std::runtime_error("Status " + std::to_string(status) + ": " + cilica_last_error());
}

inline bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// Whether a call failed in this way, with a message that has all of these words.
inline testing::AssertionResult failed(cilica_status status, cilica_status expected,
                                       std::initializer_list<std::string> words = {}) {
  if (status == CILICA_OK) return testing::AssertionFailure() << "The call succeeded.";
  const std::string message = cilica_last_error();
  if (status != expected) return testing::AssertionFailure() << "Status " << status << ": " << message;
  for (const std::string& word : words) {
    if (!contains(message, word)) return testing::AssertionFailure() << "No \"" << word << "\" in: " << message;
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult rejected(cilica_status status, std::initializer_list<std::string> words) {
  return failed(status, CILICA_ERROR_INVALID_ARGUMENT, words);
}

class Handle {
 public:
  Handle() = default;
  Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Handle() { release(); }

  operator cilica_handle() const { return value_; }
  cilica_handle* out() { return &value_; }

  /// Returns the value that the handle had.
  cilica_handle release() {
    EXPECT_EQ(cilica_release(value_), CILICA_OK);
    return std::exchange(value_, 0);
  }

 private:
  cilica_handle value_ = 0;
};

template <typename Function, typename... Arguments>
Handle make(Function function, const Arguments&... arguments) {
  Handle handle;
  ok(function(arguments..., handle.out()));
  return handle;
}

template <typename Struct>
Struct sized() {
  Struct value;
  std::memset(&value, 0, sizeof value);
  value.struct_size = sizeof value;
  return value;
}

/// Files are found beside the executable, so that its folder can be copied to another machine.
inline std::string beside_tests(const char* name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

inline cilica_status open_assembly(const std::string& path, Handle& module) {
  auto descriptor = sized<cilica_assembly_descriptor>();
  descriptor.path = path.c_str();
  return cilica_module_open_assembly(&descriptor, module.out());
}

inline cilica_method_descriptor method_with_token(uint32_t token) {
  auto descriptor = sized<cilica_method_descriptor>();
  descriptor.token = token;
  return descriptor;
}

inline Handle kernel_assembly() {
  Handle module;
  ok(open_assembly(beside_tests("ConformanceKernels.dll"), module));
  return module;
}

inline Handle translate(const char* name) { return make(cilica_kernel_create, kernel_assembly(), name); }

inline Handle from_source(cilica_language language, const std::string& source, const char* name) {
  return make(cilica_kernel_create, make(cilica_module_create_from_source, language, source.c_str()), name);
}

template <typename T>
constexpr cilica_type type_of() {
  if (std::is_same_v<T, bool>) return CILICA_TYPE_BOOL;
  if (std::is_same_v<T, char16_t>) return CILICA_TYPE_CHAR16;
  if (std::is_same_v<T, float>) return CILICA_TYPE_FLOAT32;
  if (std::is_same_v<T, double>) return CILICA_TYPE_FLOAT64;
  if (!std::is_integral_v<T>) return CILICA_TYPE_STRUCT;
  return static_cast<cilica_type>(CILICA_TYPE_INT8 + 2 * __builtin_ctz(sizeof(T)) + (std::is_signed_v<T> ? 0 : 1));
}

/// It points at `given`, so use it within the same expression.
template <typename T>
cilica_argument value(const T& given) {
  cilica_argument argument{};
  argument.type = type_of<T>();
  argument.size = sizeof(T);
  argument.data = const_cast<T*>(&given);
  return argument;
}

template <typename T>
cilica_argument array(cilica_buffer buffer, std::vector<uint64_t> lengths, uint64_t offset = 0) {
  const auto rank = static_cast<uint32_t>(lengths.size());
  lengths.resize(3);
  return {type_of<T>(), sizeof(T), rank, 0, buffer, offset, lengths[0], lengths[1], lengths[2], nullptr};
}

template <typename T>
cilica_argument host(T* data, std::vector<uint64_t> lengths) {
  cilica_argument argument = array<T>(0, std::move(lengths));
  argument.data = data;
  return argument;
}

template <typename T>
cilica_argument host(std::vector<T>& data) {
  return host(data.data(), {data.size()});
}

struct Size : cilica_dim3 {
  Size(uint32_t across, uint32_t down = 1, uint32_t deep = 1) : cilica_dim3{across, down, deep} {}
};

inline cilica_status launch(cilica_stream stream, cilica_kernel kernel, Size grid, Size block,
                            const std::vector<cilica_argument>& arguments, uint32_t shared_bytes = 0) {
  const cilica_launch_descriptor descriptor = {sizeof descriptor,
                                               {grid.x, grid.y, grid.z},
                                               {block.x, block.y, block.z},
                                               shared_bytes,
                                               static_cast<uint32_t>(arguments.size()),
                                               arguments.data()};
  return cilica_launch(stream, kernel, &descriptor);
}

using Ints = std::vector<int32_t>;

template <typename T = int32_t>
std::vector<T> counting(size_t count, T first = 0) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

inline uint32_t count_devices(cilica_device_kind kind) {
  uint32_t count = 0;
  ok(cilica_device_count(kind, &count));
  return count;
}

inline std::string report(cilica_device_kind kind) {
  const char* text = nullptr;
  ok(cilica_device_report(kind, &text));
  return text;
}

inline cilica_device_properties properties_of(cilica_device device) {
  auto properties = sized<cilica_device_properties>();
  ok(cilica_device_get_properties(device, &properties));
  return properties;
}
