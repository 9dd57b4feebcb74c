#pragma once

#include <functional>

namespace cilica::platform {

/// Runs jobs one after another on a thread of their own, and drops what they throw. The process waits for the running
/// job before it exits or forks, since that job may be inside a driver or hold one of LLVM's locks. Jobs that have not
/// started by its exit are dropped.
void run_in_background(std::function<void()> job);

}  // namespace cilica::platform
