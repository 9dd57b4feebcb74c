#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands.h"
#include "library.h"

namespace cilica::cli {

struct KernelEntry {
  std::string name;
  std::string signature;
  uint32_t token = 0;  ///< 0 when only the name is known.
  bool is_loop_body = false;
};

/// An assembly or a module file.
class KernelFile {
 public:
  explicit KernelFile(const Input& input);

  [[nodiscard]] bool is_assembly() const { return is_assembly_; }
  [[nodiscard]] cilica_module module() const { return module_; }
  [[nodiscard]] const std::vector<KernelEntry>& kernels() const { return kernels_; }
  void drop_loop_bodies() { std::erase_if(kernels_, std::mem_fn(&KernelEntry::is_loop_body)); }

  /// Translates each kernel and visits it. What the library refuses, there or in `visit`, is added to the report in the
  /// compilers' format.
  void translate_all(Report& report, std::string_view severity,
                     const std::function<void(const KernelEntry&, cilica_kernel)>& visit) const;

 private:
  void add_refusals(Report& report, std::string_view severity, const KernelEntry& kernel) const;

  Input input_;
  bool is_assembly_;
  Handle module_;
  std::vector<KernelEntry> kernels_;
};

}  // namespace cilica::cli
