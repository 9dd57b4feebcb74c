#include "kernel_file.h"

#include <chrono>
#include <filesystem>
#include <fstream>

namespace cilica::cli {
namespace {

bool is_module_file(const std::string& path) {
  constexpr int kFirstByte = 0x89;
  std::error_code ignored;
  return path.ends_with(".cdfy") ||
         (std::filesystem::is_regular_file(path, ignored) && std::ifstream(path).peek() == kFirstByte);
}

Handle open_assembly(const Input& input) {
  std::vector<const char*> references(input.references.size());
  std::ranges::transform(input.references, references.begin(), &std::string::c_str);
  cilica_assembly_descriptor assembly{};
  assembly.struct_size = sizeof assembly;
  assembly.path = input.path.c_str();
  assembly.reference_paths = references.data();
  assembly.reference_count = static_cast<uint32_t>(references.size());
  return Handle::from(cilica_module_open_assembly, &assembly);
}

/// Quick work is silent. Long work gets a line a second, which suits a log as well as a terminal.
class Progress {
 public:
  void show(size_t done, size_t count, const std::string& name) {
    if (Clock::now() - last_ < std::chrono::seconds(1)) return;
    last_ = Clock::now();
    fmt::print(stderr, "[{}/{}] {}\n", done + 1, count, name);
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point last_ = Clock::now();
};

}  // namespace

KernelFile::KernelFile(const Input& input)
    : input_(input),
      is_assembly_(!is_module_file(input.path)),
      module_(is_assembly_ ? open_assembly(input)
                           : Handle::from(cilica_module_open_file, input.path.c_str(), CILICA_RUNTIME_DOTNET)) {
  if (!input.kernels.empty()) {
    const auto methods = items_of(module_, is_assembly_ ? CILICA_LIST_METHODS : CILICA_LIST_KERNELS);
    for (const std::string& name : input.kernels) {
      const auto fits = [&](const cilica_module_item& method) {
        return fmt::format(".{}", method.name).ends_with("." + name);
      };
      const bool is_clear = std::ranges::count_if(methods, fits) == 1;
      kernels_.push_back({name, is_clear ? std::ranges::find_if(methods, fits)->signature : ""});
    }
    return;
  }
  for (const cilica_module_list list : {CILICA_LIST_KERNELS, CILICA_LIST_LOOP_BODIES}) {
    for (const cilica_module_item& item : items_of(module_, list)) {
      kernels_.push_back({item.name, item.signature, is_assembly_ ? item.token : 0, list == CILICA_LIST_LOOP_BODIES});
    }
  }
}

void KernelFile::translate_all(Report& report, std::string_view severity,
                               const std::function<void(const KernelEntry&, cilica_kernel)>& visit) const {
  report.json["refusals"] = Json::array();
  Progress progress;
  for (const KernelEntry& entry : kernels_) {
    if (input_.shows_progress) progress.show(&entry - kernels_.data(), kernels_.size(), entry.name);
    try {
      visit(entry, entry.token != 0 ? translate_method(module_, entry.token, entry.is_loop_body)
                                    : Handle::from(cilica_kernel_create, module_, entry.name.c_str()));
    } catch (const Failure&) {
      if (cilica_last_refusal_count() == 0) throw;
      add_refusals(report, severity, entry);
    }
  }
}

void KernelFile::add_refusals(Report& report, std::string_view severity, const KernelEntry& kernel) const {
  report.has_failed |= severity == "error";
  for (uint32_t i = 0; i < cilica_last_refusal_count(); ++i) {
    const auto refusal = get<cilica_refusal>(cilica_last_refusal, i);
    const std::string code = fmt::format("CIL{:03}", refusal.code);
    report.json["refusals"].push_back({{"kernel", kernel.name},
                                       {"code", code},
                                       {"file", refusal.file},
                                       {"line", refusal.line},
                                       {"column", refusal.column},
                                       {"problem", refusal.problem},
                                       {"advice", refusal.advice},
                                       {"call_chain", refusal.call_chain}});
    const std::string place =
        refusal.line != 0 ? fmt::format("{}({},{})", refusal.file, refusal.line, refusal.column) : input_.path;
    const std::string line = fmt::format("{}: {} {}: {} {}", place, severity, code, refusal.problem, refusal.advice);
    // A helper's problem is one problem, however many kernels call it.
    if (refusal.line != 0 && report.text.find(line) != std::string::npos) continue;
    report.line("{}{}", line, refusal.line != 0 ? "" : fmt::format(" (in {})", kernel.name));
    if (*refusal.call_chain != '\0') report.line("{}", refusal.call_chain);
  }
}

}  // namespace cilica::cli
