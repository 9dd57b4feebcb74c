// Which devices there are. A driver is loaded only when a question cannot be answered without it.
#pragma once

#include <string>

#include "core/device.h"

namespace cilica {

cilica_device_choice device_choice();
uint32_t count_devices(cilica_device_kind kind);
Device& open_device(cilica_device_kind kind, uint32_t index);
std::string report_devices(cilica_device_kind kind);

}  // namespace cilica
