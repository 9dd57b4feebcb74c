// The commands that look at this machine: devices, doctor and cache.
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "commands.h"
#include "library.h"

extern "C" const char cilica_probe[];
extern "C" const uint32_t cilica_probe_size;

namespace cilica::cli {
namespace {

constexpr double kMebibyte = 1 << 20;

/// As CILICA_DEVICE names it.
std::string id_of(const cilica_device_properties& device) {
  if (device.kind == CILICA_DEVICE_CPU) return "cpu";
  return fmt::format("{}:{}", device.kind == CILICA_DEVICE_CUDA ? "cuda" : "opencl", device.index);
}

std::vector<Handle> open_devices() {
  std::vector<Handle> devices;
  const auto count = get<uint32_t>(cilica_device_count, CILICA_DEVICE_ANY);
  devices.reserve(count);
  for (uint32_t i = 0; i < count; ++i) devices.push_back(Handle::from(cilica_device_open, CILICA_DEVICE_ANY, i));
  return devices;
}

/// The lines of the library's report that are not those of devices.
std::vector<std::string> notes_on_drivers(const std::vector<Handle>& devices) {
  std::istringstream report(get<const char*>(cilica_device_report, CILICA_DEVICE_ANY));
  std::vector<std::string> notes;
  for (std::string line; std::getline(report, line);) notes.push_back(line);
  for (const Handle& device : devices) {
    const std::string start = id_of(get<cilica_device_properties>(cilica_device_get_properties, device)) + " (";
    std::erase_if(notes, [&](const std::string& note) { return note.starts_with(start); });
  }
  return notes;
}

/// The assembly that is built into this program. Only Mono needs it as a file.
class Probe {
 public:
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  Probe() = default;
  ~Probe() {
    std::error_code ignored;
    if (!folder_.empty()) remove_all(folder_, ignored);
  }

  void run_on(cilica_device device) const {
    const Handle module = open("Probe.dll");
    uint32_t token = 0;
    for (const cilica_module_item& method : items_of(module, CILICA_LIST_METHODS)) {
      if (std::string_view(method.name) == "Cilica.Probe.Square") token = method.token;
    }
    constexpr int32_t kCount = 10'000;
    std::vector<int32_t> squares(kCount, -1);
    const cilica_argument array{CILICA_TYPE_INT32, 0, 1, 0, 0, 0, kCount, 0, 0, squares.data()};
    const cilica_loop_descriptor loop{sizeof loop, 1, &array, 0, kCount, 0, 0, 0, 0};
    const Handle stream = Handle::from(cilica_device_get_stream, device);
    ok(cilica_launch_loop(stream, translate_method(module, token, true), &loop));
    ok(cilica_stream_synchronize(stream));
    for (int32_t i = 0; i < kCount; ++i) {
      if (squares[i] != i * i) throw std::runtime_error(fmt::format("It gave {} as the square of {}.", squares[i], i));
    }
  }

  void run_in_mono() {
    const auto folder = std::filesystem::temp_directory_path() / fmt::format("cilica-{:08x}", std::random_device()());
    if (create_directory(folder)) folder_ = folder;
    const std::string path = folder / "Probe.dll";
    if (folder_.empty() || !(std::ofstream(path, std::ios::binary) << image_).flush()) {
      throw std::runtime_error(fmt::format("Cannot write '{}'. TMPDIR chooses another folder.", path));
    }
    const Handle module = open(path);
    int32_t number = 21;
    const cilica_argument argument{CILICA_TYPE_INT32, 0, 0, 0, 0, 0, 0, 0, 0, &number};
    const auto result = get<cilica_argument>(cilica_module_call, module, "Twice", &argument, 1);
    if (*static_cast<const int32_t*>(result.data) != 2 * number) throw std::runtime_error("It gave a wrong result.");
  }

 private:
  [[nodiscard]] Handle open(const std::string& path) const {
    cilica_assembly_descriptor assembly{};
    assembly.struct_size = sizeof assembly;
    assembly.path = path.c_str();
    assembly.loaded_metadata = image_.substr(image_.find("BSJB")).data();
    return Handle::from(cilica_module_open_assembly, &assembly);
  }

  std::string_view image_{cilica_probe, cilica_probe_size};
  std::filesystem::path folder_;
};

void add_finding(Report& report, std::string_view verdict, std::string_view subject, std::string_view detail) {
  report.json["checks"].push_back({{"verdict", verdict}, {"subject", subject}, {"detail", detail}});
  report.line("{:<6} {}: {}", verdict, subject, detail);
  report.has_failed |= verdict == "failed";
}

void examine_device(Report& report, cilica_device device) {
  const auto properties = get<cilica_device_properties>(cilica_device_get_properties, device);
  const std::string id = id_of(properties);
  try {
    Probe().run_on(device);
    add_finding(report, "ok", id, fmt::format("{} ran a kernel.", properties.name));
  } catch (const std::exception& error) {
    add_finding(report, "failed", id,
                fmt::format("{} could not run a kernel. {} {}", properties.name, error.what(),
                            properties.kind == CILICA_DEVICE_CPU
                                ? "Check that this process may make executable memory."
                                : "Update its driver, or choose another device with CILICA_DEVICE."));
  }
  if ((properties.flags & CILICA_DEVICE_HAS_FLOAT64) == 0)
    add_finding(report, "note", id, "It has no doubles, so kernels that need them are refused.");
  if ((properties.flags & CILICA_DEVICE_HAS_EXACT_FLOAT32) == 0)
    add_finding(report, "note", id, "Its floats can differ from .NET's in the last bits.");
}

}  // namespace

Report list_devices() {
  Report report{{{"devices", Json::array()}}, ""};
  const std::vector<Handle> devices = open_devices();
  for (const Handle& handle : devices) {
    const auto device = get<cilica_device_properties>(cilica_device_get_properties, handle);
    const auto has = [&](cilica_device_flag flag) { return (device.flags & flag) != 0; };
    const bool is_default = &handle == devices.data();
    report.json["devices"].push_back({{"id", id_of(device)},
                                      {"name", device.name},
                                      {"is_default", is_default},
                                      {"is_gpu", has(CILICA_DEVICE_IS_GPU)},
                                      {"platform", device.platform},
                                      {"driver_version", device.driver_version},
                                      {"version", fmt::format("{}.{}", device.version_major, device.version_minor)},
                                      {"memory_bytes", device.memory_bytes},
                                      {"processor_count", device.processor_count},
                                      {"max_threads_per_block", device.max_threads_per_block},
                                      {"shared_bytes_per_block", device.shared_bytes_per_block},
                                      {"warp_size", device.warp_size},
                                      {"has_float64", has(CILICA_DEVICE_HAS_FLOAT64)},
                                      {"has_int64_atomics", has(CILICA_DEVICE_HAS_INT64_ATOMICS)},
                                      {"has_exact_float32", has(CILICA_DEVICE_HAS_EXACT_FLOAT32)}});
    report.line("{:<9} {}{}", id_of(device), device.name, is_default ? " (default)" : "");
    report.line("{:<9} {}, {:.0f} MiB, {} {}", "", counted(device.processor_count, "processor"),
                device.memory_bytes / kMebibyte, device.platform, device.driver_version);
  }
  const std::vector<std::string> notes = notes_on_drivers(devices);
  report.json["notes"] = notes;
  if (!notes.empty() && !devices.empty()) report.line("");
  for (const std::string& note : notes) report.line("{}", note);
  report.has_failed = devices.empty();
  return report;
}

Report run_doctor() {
  Report report{{{"version", cilica_version()}}, ""};
  const std::vector<Handle> devices = open_devices();
  for (const Handle& device : devices) examine_device(report, device);
  for (const std::string& note : notes_on_drivers(devices)) {
    // With no device, the first is what is wrong with CILICA_DEVICE.
    add_finding(report, devices.empty() && !report.has_failed ? "failed" : "note", "drivers", note);
  }

  const auto cache = get<cilica_cache_properties>(cilica_cache_get_properties);
  if (*cache.problem != '\0') {
    add_finding(report, "note", "cache", fmt::format("Kernels are compiled afresh in each process. {}", cache.problem));
  } else {
    add_finding(report, "ok", "cache", cache.limit_bytes != 0 ? cache.path : "CILICA_CACHE_MB turns it off.");
  }

  try {
    Probe().run_in_mono();
    add_finding(report, "ok", "mono", "It ran a static method.");
  } catch (const std::exception& error) {
    add_finding(
        report, "note", "mono",
        fmt::format("Python and this command cannot run static initialisers; all else works. {}", error.what()));
  }
  report.json["is_healthy"] = !report.has_failed;
  return report;
}

Report show_cache() {
  const auto cache = get<cilica_cache_properties>(cilica_cache_get_properties);
  if (*cache.problem != '\0') throw std::runtime_error(cache.problem);
  Report report{{{"path", cache.path},
                 {"entries", cache.entry_count},
                 {"bytes", cache.bytes},
                 {"limit_bytes", cache.limit_bytes}},
                ""};
  report.line("{}: {}, {:.1f} of {:.0f} MiB", cache.path, counted(cache.entry_count, "item"), cache.bytes / kMebibyte,
              cache.limit_bytes / kMebibyte);
  return report;
}

Report clear_cache() {
  ok(cilica_cache_clear());
  return show_cache();
}

}  // namespace cilica::cli
