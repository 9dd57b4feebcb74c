#include "core/registry.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "platform/host.h"
#include "platform/threads.h"

namespace cilica {
namespace {

constexpr std::array kKinds = {CILICA_DEVICE_CUDA, CILICA_DEVICE_OPENCL, CILICA_DEVICE_CPU};

struct Driver {
  std::vector<std::unique_ptr<Device>> devices;
  std::vector<std::string> notes;
  platform::ProcessMark process;
};

Driver discover(cilica_device_kind kind) {
  Driver driver;
  try {
    backend::Discovery found = kind == CILICA_DEVICE_CUDA     ? backend::cuda::discover()
                               : kind == CILICA_DEVICE_OPENCL ? backend::opencl::discover()
                                                              : backend::cpu::discover();
    driver.notes = std::move(found.notes);
    for (auto& device : found.devices) {
      driver.devices.push_back(
          std::make_unique<Device>(std::move(device), static_cast<uint32_t>(driver.devices.size())));
    }
  } catch (const Error& error) {
    driver.notes.emplace_back(error.what());
  }
  return driver;
}

class Registry {
 public:
  Registry() { forked_.notes.emplace_back(backend::kForkAdvice); }

  const Driver& driver(cilica_device_kind kind) {
    Slot& slot = slots_.at(kind - 1);
    const std::lock_guard lock(slot.mutex);
    if (!slot.driver) slot.driver = discover(kind);
    const bool is_gone =
        kind != CILICA_DEVICE_CPU && !slot.driver->devices.empty() && slot.driver->process.is_inherited();
    return is_gone ? forked_ : *slot.driver;
  }

 private:
  struct Slot {
    platform::Mutex mutex;
    std::optional<Driver> driver;
  };

  std::array<Slot, kKinds.size()> slots_;
  Driver forked_;
};

const Driver& driver_of(cilica_device_kind kind) { return platform::per_process<Registry>().driver(kind); }

/// The devices of a kind, best first. It may stop once it has `enough`.
std::vector<Device*> list_devices(cilica_device_kind kind, uint64_t enough) {
  std::vector<Device*> devices;
  const auto add = [&](cilica_device_kind from, std::optional<bool> is_gpu) {
    if (devices.size() >= enough) return;
    for (const auto& device : driver_of(from).devices) {
      if (!is_gpu || *is_gpu == ((device->properties().flags & CILICA_DEVICE_IS_GPU) != 0)) {
        devices.push_back(device.get());
      }
    }
  };
  if (kind != CILICA_DEVICE_ANY) {
    add(kind, {});
    return devices;
  }
  add(CILICA_DEVICE_CUDA, {});
  add(CILICA_DEVICE_OPENCL, true);
  add(CILICA_DEVICE_CPU, {});
  add(CILICA_DEVICE_OPENCL, false);
  return devices;
}

std::string describe(cilica_device_kind kind) {
  std::vector<std::string> lines;
  for (const cilica_device_kind each : kKinds) {
    if (kind != CILICA_DEVICE_ANY && kind != each) continue;
    const Driver& driver = driver_of(each);
    for (const auto& device : driver.devices) lines.push_back(device->label());
    for (const std::string& note : driver.notes) lines.push_back(fmt::format("{}: {}", name_of(each), note));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

/// What CILICA_DEVICE asks for.
struct Choice {
  Device* device;  ///< Null if there is no such device.
  std::string report;
  bool is_emulator = false;
};

std::optional<Choice> read_choice() {
  const std::string setting = platform::environment_variable("CILICA_DEVICE");
  std::string text;
  for (const char c : setting) {
    if (static_cast<unsigned char>(c) > ' ') text += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  if (text.empty()) return std::nullopt;

  uint32_t index = 0;
  const size_t colon = text.find(':');
  if (colon != std::string::npos) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, index);
    if (error == std::errc() && stop == end) text.resize(colon);
  }
  const bool is_emulator = text == "emulator";
  if (is_emulator) text = name_of(CILICA_DEVICE_CPU);
  const auto* kind = std::ranges::find_if(kKinds, [&](cilica_device_kind each) { return text == name_of(each); });
  if (kind == kKinds.end()) {
    return Choice{nullptr, fmt::format("CILICA_DEVICE={} is not understood. Use cuda[:N], opencl[:N], cpu or emulator.",
                                       setting)};
  }
  const auto& devices = driver_of(*kind).devices;
  if (index >= devices.size()) {
    return Choice{nullptr, fmt::format("CILICA_DEVICE={} names a device that is not present. Change or unset it.\n{}",
                                       setting, describe(*kind))};
  }
  return Choice{devices[index].get(), fmt::format("{}\nCILICA_DEVICE={} chose it.", devices[index]->label(), setting),
                is_emulator};
}

}  // namespace

cilica_device_choice device_choice() {
  const auto choice = read_choice();
  if (!choice) return CILICA_CHOICE_NONE;
  return choice->is_emulator ? CILICA_CHOICE_EMULATOR : CILICA_CHOICE_DEVICE;
}

uint32_t count_devices(cilica_device_kind kind) {
  if (const auto choice = read_choice()) return choice->device == nullptr ? 0 : 1;
  return static_cast<uint32_t>(list_devices(kind, UINT64_MAX).size());
}

Device& open_device(cilica_device_kind kind, uint32_t index) {
  if (const auto choice = read_choice()) {
    if (choice->device == nullptr) fail(CILICA_ERROR_NO_DEVICE, "{}", choice->report);
    return *choice->device;
  }
  const std::vector<Device*> devices = list_devices(kind, uint64_t{index} + 1);
  if (index >= devices.size()) {
    fail(CILICA_ERROR_NO_DEVICE, "There is no {} {}. Found {}:\n{}",
         kind == CILICA_DEVICE_ANY ? "device" : fmt::format("{} device", name_of(kind)), index, devices.size(),
         describe(kind));
  }
  return *devices[index];
}

std::string report_devices(cilica_device_kind kind) {
  const auto choice = read_choice();
  return choice ? choice->report : describe(kind);
}

}  // namespace cilica
