// The `cilica` command: see docs/command.md.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <fstream>
#include <functional>

#include "commands.h"
#include "library.h"

namespace cilica::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kMisused = 2;

/// Reads "@file" as one argument a line, and gives cudafycl's flags a second dash.
void add_argument(std::string argument, std::vector<std::string>& arguments, bool may_be_file) {
  if (may_be_file && argument.starts_with('@')) {
    std::ifstream file(argument.substr(1));
    if (!file) throw CLI::FileError::Missing(argument.substr(1));
    for (std::string line; std::getline(file, line);) {
      constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
      if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
      if (line.ends_with('\r')) line.pop_back();
      if (!line.empty()) add_argument(line, arguments, false);
    }
    return;
  }
  if (argument == "-cdfy" || argument.starts_with("-arch=")) argument.insert(0, "-");
  arguments.push_back(std::move(argument));
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", std::string("cilica ") + cilica_version());
    app_.add_flag("--json", wants_json_, kJsonHelp);
    app_.require_subcommand(0, 1);
    app_.footer(
        "Exit codes: 0 success, 1 failure, 2 a wrong command line. @FILE reads arguments from FILE, one a line.");
    add(app_, "devices", "List the devices, and what was tried for each missing driver", list_devices);
    add(app_, "doctor", "Run a kernel on each device, check the set-up, and say how to mend it", run_doctor);

    CLI::App& checking = add(app_, "check", "Report what cannot run on a device, as a compiler would",
                             [&] { return check(input_, check_); });
    add_input(checking);
    checking.add_option("--target", check_.targets, "Also check the limits of this kind of device")
        ->check(CLI::IsMember({"ptx", "opencl"}))
        ->allow_extra_args(false);
    checking.add_flag("--warnings", check_.only_warns, "Report refusals as warnings, and succeed");

    CLI::App& translating = add(app_, "translate", "Write a module file, or print device code",
                                [&] { return translate(input_, translate_); });
    add_input(translating);
    translating
        .add_option("-o,--output", translate_.output,
                    "By default a module file goes beside the assembly, and code to standard output")
        ->type_name("FILE");
    translating.add_option("--emit", translate_.emit, "What to make")
        ->check(CLI::IsMember({"cdfy", "ptx", "opencl", "llvm"}))
        ->capture_default_str();
    translating.add_flag("--no-statics", translate_.skips_statics,
                         "Save no values of static fields, and so run none of the assembly's code");
    translating.add_option("--arch", "As cudafycl's -arch=sm_NN. It has no effect: one file serves every device")
        ->expected(1);
    translating.add_flag("--cdfy")->description(
        "As cudafycl's -cdfy. It has no effect: the assembly is never rewritten");

    add_input(add(app_, "inspect", "List the kernels of a file, with what each reads and writes",
                  [&] { return inspect(input_); }));

    CLI::App& cache = add(app_, "cache", "Show or clear the disk cache", show_cache);
    cache.require_subcommand(0, 1);
    add(cache, "show", "Show its folder and size", show_cache);
    add(cache, "clear", "Delete its entries", clear_cache);
  }

  int run(int count, char** given) {
    try {
      std::vector<std::string> arguments;
      for (int i = 1; i < count; ++i) add_argument(given[i], arguments, true);
      std::ranges::reverse(arguments);
      app_.parse(arguments);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : kMisused;
    }
    if (!command_) {
      std::fputs(app_.help().c_str(), stderr);
      return kMisused;
    }
    // What static initialisers print must not mix with a report.
    ok(cilica_set_print_handler(print_aside, nullptr));
    Report report;
    try {
      report = command_();
    } catch (const std::exception& error) {
      if (!wants_json_) fmt::print(stderr, "cilica: error: {}\n", error.what());
      report = {{{"error", error.what()}}, "", true};
    }
    if (wants_json_) report.text = report.json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
    if (std::fputs(report.text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
      std::perror("cilica: error: cannot write the output");
      return kFailed;
    }
    return report.has_failed ? kFailed : 0;
  }

 private:
  static constexpr const char* kJsonHelp = "Print the result, or the error, as one JSON object";

  static void print_aside(void* /*context*/, const cilica_text_part* message, uint32_t ends_line) {
    const char* text = "";
    uint64_t size = 0;
    if (cilica_text_render(message, &text, &size) == CILICA_OK)
      std::fprintf(stderr, "%s%s", text, ends_line != 0 ? "\n" : "");
  }

  CLI::App& add(CLI::App& parent, const char* name, const char* help, std::function<Report()> command) {
    CLI::App& added = *parent.add_subcommand(name, help);
    added.add_flag_callback("--json", [this] { wants_json_ = true; }, kJsonHelp);
    added.preparse_callback([this, command = std::move(command)](size_t) { command_ = command; });
    return added;
  }

  void add_input(CLI::App& command) {
    command.add_option("file", input_.path, "An assembly (.dll, .exe) or a module file (.cdfy)")
        ->required()
        ->type_name("FILE");
    command
        .add_option("-k,--kernel", input_.kernels, "Only this static void method, which need not look like a kernel")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command
        .add_option("-r,--reference", input_.references,
                    "An assembly that kernels may call, if it is not beside the file")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command.add_flag("!-q,!--quiet", input_.shows_progress, "Show no progress");
  }

  CLI::App app_{"Runs C#, VB.NET and Python kernels on CUDA, OpenCL and the CPU.", "cilica"};
  std::function<Report()> command_;
  bool wants_json_ = false;
  Input input_;
  CheckOptions check_;
  TranslateOptions translate_;
};

}  // namespace
}  // namespace cilica::cli

int main(int argc, char** argv) { return cilica::cli::CommandLine().run(argc, argv); }
