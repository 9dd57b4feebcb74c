#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "backends/cuda/cuda_api.h"
#include "platform/fork.h"

namespace cilica::backend::cuda {

/// The driver's words for a result, and the way out where there is one.
std::string describe(const Api& api, Result result);

/// A device's primary context, which we share with other libraries in the process. It is retained on first use and
/// never released, since the last release would destroy their memory too.
class Context {
 public:
  Context(const Api& api, DeviceNumber device) : api_(api), device_(device) {}

  /// Makes the context current, and puts the caller's back when it ends.
  class Scope {
   public:
    explicit Scope(Context& context, bool even_if_lost = false);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

    const Api* operator->() const { return &context_.api_; }

    /// `action` completes "CUDA could not ...".
    void check(Result result, std::string_view action, std::string_view log = {}) const {
      if (result != kSuccess) context_.raise(result, action, log);
    }

   private:
    Context& context_;
    ContextHandle previous_ = nullptr;
    bool has_switched_ = false;
  };

  /// For the few calls that need no context.
  [[nodiscard]] const Api& api() const { return api_; }

  /// For destructors, which have nobody to tell of a failure.
  template <typename Body>
  void clean_up(Body body) noexcept {
    try {
      body(Scope(*this, true));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  /// Gives every thread of later launches at least this much stack.
  void reserve_stack(size_t bytes);

 private:
  ContextHandle handle();
  [[noreturn]] void raise(Result result, std::string_view action, std::string_view log = {});

  Api api_;
  DeviceNumber device_;
  platform::ProcessMark process_;
  platform::Mutex mutex_;
  std::atomic<ContextHandle> handle_ = nullptr;
  std::atomic<Result> fatal_result_ = kSuccess;
};

}  // namespace cilica::backend::cuda
