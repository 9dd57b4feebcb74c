#pragma once

#include <memory>
#include <string>

#include "core/kernel.h"
#include "translator/program.h"

namespace cilica {

/// Where kernels come from.
class Module {
 public:
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  virtual ~Module() = default;

  virtual std::shared_ptr<Kernel> create_kernel(const std::string& name, translator::KernelOptions options) = 0;
  virtual std::shared_ptr<Kernel> create_kernel(const translator::MethodChoice& method,
                                                translator::KernelOptions options) = 0;
};

class AssemblyModule : public Module {
 public:
  explicit AssemblyModule(const translator::ProgramOptions& options) : program_(options) {}

  std::shared_ptr<Kernel> create_kernel(const std::string& name, translator::KernelOptions options) override {
    return std::make_shared<Kernel>(program_.translate(name, options));
  }
  std::shared_ptr<Kernel> create_kernel(const translator::MethodChoice& method,
                                        translator::KernelOptions options) override {
    return std::make_shared<Kernel>(program_.translate(method, options));
  }

  [[nodiscard]] const translator::Program& program() const { return program_; }

 private:
  translator::Program program_;
};

/// Hand-written PTX or OpenCL C.
class SourceModule final : public Module, public std::enable_shared_from_this<SourceModule> {
 public:
  SourceModule(cilica_language language, std::string_view source);

  std::shared_ptr<Kernel> create_kernel(const std::string& name, translator::KernelOptions options) override;
  std::shared_ptr<Kernel> create_kernel(const translator::MethodChoice& method,
                                        translator::KernelOptions options) override;

  backend::Library& library(Device& device);

 private:
  bool is_ptx_;
  std::string source_;
  PerDevice<backend::Library> libraries_;
};

}  // namespace cilica
