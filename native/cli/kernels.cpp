// The commands that look at a file's kernels: check, translate and inspect.
#include <filesystem>
#include <fstream>

#include "kernel_file.h"

namespace cilica::cli {
namespace {

std::string code_of(cilica_kernel kernel, const std::string& name) {
  const cilica_language language = name == "ptx"      ? CILICA_LANGUAGE_PTX
                                   : name == "opencl" ? CILICA_LANGUAGE_OPENCL_C
                                                      : CILICA_LANGUAGE_LLVM_IR;
  return get<const char*>(cilica_kernel_get_code, kernel, language, cilica_device{0});
}

[[noreturn]] void fail_for_no_kernels(const Input& input) {
  throw std::runtime_error(fmt::format(
      "No kernel was found in '{}'. Name its static void methods with --kernel, or mark them [Cudafy].", input.path));
}

Report emit_code(const Input& input, const TranslateOptions& options) {
  const KernelFile file(input);
  if (file.kernels().empty()) fail_for_no_kernels(input);
  Report report;
  std::string all;
  file.translate_all(report, "error", [&](const KernelEntry& entry, cilica_kernel kernel) {
    const std::string code = code_of(kernel, options.emit);
    report.json["kernels"].push_back({{"name", entry.name}, {"code", code}});
    all += fmt::format("{}{} {}\n{}", all.empty() ? "" : "\n", options.emit == "llvm" ? ";" : "//", entry.name, code);
  });
  if (report.has_failed) return report;
  if (options.output.empty()) {
    report.text = all;
  } else if (!(std::ofstream(options.output, std::ios::binary) << all).flush()) {
    throw std::system_error(errno, std::generic_category(), fmt::format("Cannot write '{}'", options.output));
  }
  return report;
}

Report write_module(const Input& input, const TranslateOptions& options) {
  KernelFile file(input);
  if (!file.is_assembly())
    throw std::runtime_error(fmt::format("'{}' is a module file already. --emit prints its code.", input.path));
  Report report;
  std::vector<cilica_kernel_choice> choices;
  Json names = Json::array();
  // A loop body needs the variables that it captured, so only its own program can run it.
  file.drop_loop_bodies();
  file.translate_all(report, "error", [&](const KernelEntry& entry, cilica_kernel) {
    names.push_back(entry.name);
    choices.push_back({file.module(), entry.token == 0 ? entry.name.c_str() : nullptr, entry.token});
  });
  if (report.has_failed) return report;
  if (choices.empty()) fail_for_no_kernels(input);

  const cilica_recording_descriptor recording{sizeof recording, static_cast<uint32_t>(choices.size()), choices.data(),
                                              nullptr, 0};
  const Handle module = Handle::from(cilica_module_record, &recording);
  if (!options.skips_statics && cilica_module_copy_statics(module, file.module()) != CILICA_OK) {
    throw std::runtime_error(fmt::format(
        "{}\n--no-statics saves no values, which suits a program that has the assembly.", cilica_last_error()));
  }
  std::filesystem::path path(input.path);
  const std::string output = options.output.empty() ? path.replace_extension(".cdfy").string() : options.output;
  ok(cilica_module_save_file(module, path.stem().c_str(), output.c_str()));
  report.json["kernels"] = names;
  report.json["output"] = output;
  report.line("Wrote {} to {}", counted(choices.size(), "kernel"), output);
  return report;
}

void describe_parameters(Report& report, Json& entry, cilica_kernel kernel) {
  entry["parameters"] = Json::array();
  for (uint32_t i = 0; i < get<uint32_t>(cilica_kernel_get_parameter_count, kernel); ++i) {
    const auto parameter = get<cilica_parameter>(cilica_kernel_get_parameter, kernel, i);
    if (parameter.role == CILICA_ROLE_PRESENCE || parameter.role == CILICA_ROLE_ROW_TABLE) continue;
    constexpr std::array kOrigins{"argument", "static", "captured"};
    const bool is_written = (parameter.flags & CILICA_PARAMETER_MAY_BE_WRITTEN) != 0;
    entry["parameters"].push_back({{"name", parameter.name},
                                   {"type", parameter.type_name},
                                   {"origin", kOrigins.at(parameter.origin)},
                                   {"element_bytes", parameter.size},
                                   {"may_be_written", is_written}});
    report.line("    {:<9}{} {}{}", kOrigins.at(parameter.origin), parameter.type_name, parameter.name,
                is_written ? " (written)" : "");
  }
}

void add_list(Report& report, const KernelFile& file, cilica_module_list list, const char* title) {
  report.json[title] = Json::array();
  for (const cilica_module_item& item : items_of(file.module(), list)) {
    std::string name = item.name;
    if (list == CILICA_LIST_STATICS)
      name = fmt::format("{}.{}", std::string_view(item.declaring_type, std::strcspn(item.declaring_type, ",")), name);
    std::ranges::replace(name, '\n', '.');
    if (report.json[title].empty()) report.line("{}:", title);
    report.json[title].push_back(name);
    report.line("  {}", name);
  }
}

}  // namespace

Report check(const Input& input, const CheckOptions& options) {
  const KernelFile file(input);
  Report report;
  report.json["kernels"] = Json::array();
  for (const KernelEntry& entry : file.kernels()) report.json["kernels"].push_back(entry.name);
  size_t passed = 0;
  file.translate_all(report, options.only_warns ? "warning" : "error", [&](const KernelEntry&, cilica_kernel kernel) {
    for (const std::string& target : options.targets) code_of(kernel, target);
    ++passed;
  });
  report.line("{}: {} checked, {} refused", input.path, counted(file.kernels().size(), "kernel"),
              file.kernels().size() - passed);
  return report;
}

Report translate(const Input& input, const TranslateOptions& options) {
  if (std::error_code is_new; std::filesystem::equivalent(input.path, options.output, is_new)) {
    throw std::runtime_error(fmt::format("The output would replace '{}'. Choose another file.", input.path));
  }
  return options.emit == "cdfy" ? write_module(input, options) : emit_code(input, options);
}

Report inspect(const Input& input) {
  const KernelFile file(input);
  Report report{{{"kind", file.is_assembly() ? "assembly" : "module"}, {"kernels", Json::array()}}, ""};
  report.line("{}: {} with {}", input.path, file.is_assembly() ? "an assembly" : "a module file",
              counted(file.kernels().size(), "kernel"));
  file.translate_all(report, "warning", [&](const KernelEntry& entry, cilica_kernel kernel) {
    report.line("  {}{}", entry.name, entry.is_loop_body ? ", the body of a loop" : ": " + entry.signature);
    Json described{{"name", entry.name}, {"signature", entry.signature}, {"is_loop_body", entry.is_loop_body}};
    describe_parameters(report, described, kernel);
    report.json["kernels"].push_back(std::move(described));
  });
  if (!file.is_assembly()) {
    add_list(report, file, CILICA_LIST_STATICS, "statics");
    add_list(report, file, CILICA_LIST_ASSEMBLIES, "assemblies");
  }
  return report;
}

}  // namespace cilica::cli
