#pragma once

#include "passes/lanes/prepare.h"
#include "passes/lanes/shapes.h"

namespace cilica::translator::lanes {

/// All that is known of a prepared function's threads in lanes. The function must not change while this is in use.
struct Analysis {
  Analysis(llvm::Function& function, kernel::Position axis, Running running)
      : locals(isolate_faults(function)), schedule(simplify_loops(function)), shapes(schedule, locals, axis, running) {}

  LocalArrays locals;
  Schedule schedule;
  Shapes shapes;
};

}  // namespace cilica::translator::lanes
