#pragma once

#include "core/module.h"
#include "translator/recording.h"

namespace cilica {

/// The kernels of a module file, or of one that is about to be saved.
class RecordedModule final : public Module {
 public:
  explicit RecordedModule(translator::Recording recording) : recording_(std::move(recording)) {}

  std::shared_ptr<Kernel> create_kernel(const std::string& name, translator::KernelOptions options) override;
  std::shared_ptr<Kernel> create_kernel(const translator::MethodChoice& method,
                                        translator::KernelOptions options) override;

  [[nodiscard]] const translator::Recording& recording() const { return recording_; }
  [[nodiscard]] size_t count(cilica_module_list list) const;
  void check_index(cilica_module_list list, uint32_t index) const;
  [[nodiscard]] cilica_module_item item(cilica_module_list list, uint32_t index) const;

  void set_static(uint32_t index, const cilica_argument& given) const;
  [[nodiscard]] cilica_argument static_argument(const translator::Parameter& parameter) const;

 private:
  translator::Recording recording_;
};

}  // namespace cilica
