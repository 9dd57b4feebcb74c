// A program that serves this process over a socket, and whose crashes and signals stay its own.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "platform/descriptor.h"
#include "platform/fork.h"

namespace cilica::platform {

/// Carries whole messages.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  /// These two fail when the other end has gone.
  [[nodiscard]] bool send(std::string_view message) const;
  [[nodiscard]] std::optional<std::string> receive() const;

  [[nodiscard]] int socket() const { return socket_.number(); }

 private:
  Descriptor socket_;
};

class HelperProcess {
 public:
  /// Throws `std::system_error`.
  explicit HelperProcess(const std::filesystem::path& program);
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;
  ~HelperProcess() { stop(); }

  /// Whether it belongs to the process from which this one was forked.
  [[nodiscard]] bool is_inherited() const { return owner_.is_inherited(); }
  /// Nothing if the helper has ended.
  [[nodiscard]] std::optional<std::string> ask(std::string_view request) const;
  /// Says how it ended.
  std::string stop();

 private:
  HelperProcess(const std::filesystem::path& program, std::array<int, 2> sockets);

  Channel channel_;
  ProcessMark owner_;
  int process_ = 0;
};

/// The helper's side: answers requests until its owner goes, even in the middle of one. Ctrl-C ends it only there.
[[noreturn]] void serve_owner(const std::function<std::string(std::string_view)>& answer);

/// For a library that reads its settings from the environment. Call it before that library starts threads.
void set_environment_variable(const char* name, const char* value);

}  // namespace cilica::platform
