#pragma once

#include "cilica.h"

namespace cilica::text {

/// Null restores standard output.
void set_print_handler(cilica_print_handler handler, void* context);

void deliver(const cilica_text_part& message, bool ends_line);
/// After the last message of a log.
void finish_delivery();

}  // namespace cilica::text
