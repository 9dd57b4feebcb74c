// Handles, devices and streams. Everything here is used with the GIL held, and releases it to wait.
#pragma once

#include <cilica.h>
#include <pybind11/pybind11.h>

#include <deque>
#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace cilica::python {

namespace py = pybind11;

/// A function of the package's Python half, as in `package("_errors", "raise_error")`.
py::object package(const char* module, const char* name);

/// Raises the Python exception for this thread's latest error.
[[noreturn]] void raise_error(cilica_status status);

inline void check(cilica_status status) {
  if (status != CILICA_OK) raise_error(status);
}

template <typename Call>
cilica_status without_gil(Call call) {
  const py::gil_scoped_release released;
  return call();
}

template <typename Call>
void check_without_gil(Call call) {
  check(without_gil(call));
}

template <typename T>
T sized() {
  T value{};  // NOLINT(bugprone-invalid-enum-default-initialization): the library fills it.
  value.struct_size = sizeof value;
  return value;
}

class Handle {
 public:
  explicit Handle(cilica_handle value = 0) : value_(value) {}
  Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, 0)) {}
  Handle& operator=(Handle&&) = delete;
  /// Releasing can wait for queued work.
  ~Handle() {
    if (value_ != 0) without_gil([&] { return cilica_release(value_); });
  }

  /// `create` takes the pointer for the result.
  template <typename Create>
  static Handle make(Create create) {
    cilica_handle value = 0;
    check_without_gil([&] { return create(&value); });
    return Handle(value);
  }

  [[nodiscard]] cilica_handle get() const { return value_; }

 private:
  cilica_handle value_;
};

class Stream;
struct Memory;

/// There is one for each device, and it is never freed.
class Device {
 public:
  explicit Device(Handle handle);

  static Device& open(cilica_device_kind kind, uint32_t index);
  /// Where arrays are made, and where a kernel runs if none of its arguments is on a device.
  static Device& current();
  void select();

  [[nodiscard]] cilica_device handle() const { return handle_.get(); }
  [[nodiscard]] const cilica_device_properties& properties() const { return properties_; }
  [[nodiscard]] bool is_host() const { return properties_.kind == CILICA_DEVICE_CPU; }

  /// On CUDA this is the legacy default stream, which CuPy and PyTorch use too.
  const std::shared_ptr<Stream>& default_stream();
  void synchronize();

 private:
  friend class Stream;

  Handle handle_;
  cilica_device_properties properties_ = sized<cilica_device_properties>();
  std::shared_ptr<Stream> default_stream_;
  std::vector<std::weak_ptr<Stream>> other_streams_;
};

/// As in CUDA, the default stream and the others wait for each other's earlier work.
class Stream {
 public:
  static constexpr uint64_t kLegacy = 1;

  Stream(Device& device, Handle handle, uint64_t native);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  /// `native` is 0 for a new stream, or else another library's.
  static std::shared_ptr<Stream> create(Device& device, uint64_t native);

  static std::shared_ptr<Stream> create_graph(Device& device);

  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] bool is_graph() const { return is_graph_; }
  [[nodiscard]] cilica_stream handle() const { return handle_.get(); }
  /// 0 off CUDA.
  [[nodiscard]] uint64_t native() const { return native_; }

  /// Queues work through `call`, which runs without the GIL.
  template <typename Call>
  cilica_status enqueue(Call call) {
    if (!device_.other_streams_.empty() && !is_graph_) follow_others();
    const cilica_status status = without_gil(call);
    ++work_count_;
    return status;
  }

  /// Also raises any fault. The default stream waits for the whole device.
  void synchronize();
  void replay(const std::shared_ptr<Stream>& graph);
  /// For a graph: other libraries' memory that its work uses.
  void borrow(std::shared_ptr<const Memory> memory) { borrowed_.insert(std::move(memory)); }
  /// For a graph: an argument as it was given, since a view of one of CuPy's arrays does not own it.
  void hold(py::handle object) {
    if (is_graph_) held_.push_back(py::reinterpret_borrow<py::object>(object));
  }
  /// Keeps an object until the work now queued has finished.
  void keep(py::object object);

 private:
  struct Kept {
    Handle event;
    py::object object;
  };

  [[nodiscard]] bool is_default() const { return device_.default_stream_.get() == this; }
  [[nodiscard]] Handle record() const;
  void follow_others();

  Device& device_;
  Handle handle_;
  uint64_t native_;
  bool is_graph_ = false;
  std::set<std::shared_ptr<const Memory>> borrowed_;
  std::vector<py::object> held_;
  uint64_t work_count_ = 0;
  /// For any stream but the default: how much of that one's work it has waited for, and that one of its work.
  uint64_t seen_of_default_ = 0;
  uint64_t seen_by_default_ = 0;
  std::deque<std::shared_ptr<Kept>> kept_;
};

void bind_runtime(py::module_& module);

}  // namespace cilica::python
