#pragma once

#include "core/arguments.h"

namespace cilica {

/// Checks the launch, packs its arguments and queues it.
void launch(Stream& stream, Kernel& kernel, const cilica_launch_descriptor& descriptor, const FindBuffer& find_buffer);
void launch_loop(Stream& stream, Kernel& kernel, const cilica_loop_descriptor& descriptor,
                 const FindBuffer& find_buffer);

}  // namespace cilica
