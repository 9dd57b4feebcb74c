#include "platform/helper_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

namespace cilica::platform {
namespace {

std::array<int, 2> make_sockets() {
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  return sockets;
}

}  // namespace

bool Channel::send(std::string_view message) const {
  // With `write`, a helper that has ended would end us too, by SIGPIPE.
  const auto put = [&](const char* bytes, size_t size) { return ::send(socket(), bytes, size, MSG_NOSIGNAL); };
  const size_t size = message.size();
  return move_all(reinterpret_cast<const char*>(&size), sizeof size, put) &&
         move_all(message.data(), message.size(), put);
}

std::optional<std::string> Channel::receive() const {
  size_t size = 0;
  if (!socket_.read_all(&size, sizeof size)) return std::nullopt;
  std::string message(size, '\0');
  if (!socket_.read_all(message.data(), size)) return std::nullopt;
  return message;
}

HelperProcess::HelperProcess(const std::filesystem::path& program) : HelperProcess(program, make_sockets()) {}

HelperProcess::HelperProcess(const std::filesystem::path& program, std::array<int, 2> sockets) : channel_(sockets[0]) {
  const Descriptor its_end(sockets[1]);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, its_end.number(), STDIN_FILENO);
  std::string name = program.string();
  std::string purpose = "--serve";
  std::array<char*, 3> arguments{name.data(), purpose.data(), nullptr};
  const int cause = posix_spawn(&process_, name.c_str(), &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (cause != 0) throw std::system_error(cause, std::generic_category());
}

std::optional<std::string> HelperProcess::ask(std::string_view request) const {
  return channel_.send(request) ? channel_.receive() : std::nullopt;
}

std::string HelperProcess::stop() {
  const int process = std::exchange(process_, 0);
  if (process == 0 || is_inherited()) return {};
  // This reaches it though forked children hold the socket too, and unlike `kill` it cannot hit a reused number.
  shutdown(channel_.socket(), SHUT_RDWR);
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) return "it ended";
  }
  return WIFSIGNALED(status) ? fmt::format("signal {}, {}", WTERMSIG(status), strsignal(WTERMSIG(status)))
                             : fmt::format("exit code {}", WEXITSTATUS(status));
}

void serve_owner(const std::function<std::string(std::string_view)>& answer) {
  const Channel owner(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  dup2(Descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC)).number(), STDIN_FILENO);
  // Our owner's standard output may be a file that it is making.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // A pipe that we inherited would not close when our owner closes it.
  std::error_code no_list;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", no_list)) {
    const int number = std::stoi(entry.path().filename());
    if (number > STDERR_FILENO && (fcntl(number, F_GETFD) & FD_CLOEXEC) == 0) close(number);
  }
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);

  std::thread([socket = owner.socket()] {
    for (pollfd hang_up{socket, 0, 0}; poll(&hang_up, 1, -1) < 0;) continue;
    _exit(0);
  }).detach();
  while (true) {
    const auto on_interrupt = signal(SIGINT, SIG_IGN);
    const std::optional<std::string> request = owner.receive();
    signal(SIGINT, on_interrupt);
    if (!request || !owner.send(answer(*request))) _exit(0);
  }
}

void set_environment_variable(const char* name, const char* value) { setenv(name, value, 1); }

}  // namespace cilica::platform
