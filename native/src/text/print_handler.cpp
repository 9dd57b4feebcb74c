#include "text/print_handler.h"

#include <cstdio>

#include "platform/fork.h"
#include "platform/threads.h"
#include "text/formatter.h"

namespace cilica::text {
namespace {

struct Handler {
  cilica_print_handler function = nullptr;
  void* context = nullptr;
};

struct Registration {
  platform::Mutex mutex;
  Handler handler;
};

Handler current_handler() {
  auto& registration = platform::per_process<Registration>();
  const std::lock_guard lock(registration.mutex);
  return registration.handler;
}

}  // namespace

void set_print_handler(cilica_print_handler handler, void* context) {
  auto& registration = platform::per_process<Registration>();
  const std::lock_guard lock(registration.mutex);
  registration.handler = {handler, context};
}

void deliver(const cilica_text_part& message, bool ends_line) {
  if (const Handler handler = current_handler(); handler.function != nullptr)
    return handler.function(handler.context, &message, ends_line ? 1 : 0);
  const std::string text = to_utf8(render(message)) + (ends_line ? "\n" : "");
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void finish_delivery() {
  if (current_handler().function == nullptr) std::fflush(stdout);
}

}  // namespace cilica::text
