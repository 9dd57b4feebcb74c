#pragma once

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "native/support.h"

/// Gives each test a copy of the sample and a cache of its own, in a folder with an awkward name.
class InFolder : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = testing::TempDir() + "cilica é XXXXXX";
    folder = mkdtemp(pattern.data());
    for (const char* name : {"CommandSample.dll", "CommandSample.pdb", "Cilica.dll"}) {
      copy(std::filesystem::path(SAMPLE_FOLDER) / name, folder);
    }
    current_path(folder);
    set("CILICA_CACHE_DIR", folder / "cache");
  }

  void TearDown() override {
    current_path(folder.parent_path());
    remove_all(folder);
    for (const std::string& name : variables_) unsetenv(name.c_str());
  }

  void set(const std::string& name, const std::string& value) {
    setenv(name.c_str(), value.c_str(), 1);
    variables_.push_back(name);
  }

  static std::string contents_of(const std::filesystem::path& path) {
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
  }

  static Ints run_kernel(cilica_module module, const char* name, Ints values) {
    run_kernel_on(module, name, values);
    return values;
  }

  /// One thread for each value, on the CPU device, with the module's statics.
  template <typename T>
  static void run_kernel_on(cilica_module module, const char* name, std::vector<T>& values) {
    const Handle kernel = make(cilica_kernel_create, module, name);
    uint32_t count = 0;
    ok(cilica_kernel_get_parameter_count(kernel, &count));
    std::vector arguments(count, host(values));
    for (uint32_t i = 1; i < count; ++i) ok(cilica_module_get_static_argument(module, kernel, i, &arguments[i]));
    const Handle stream = make(cilica_device_get_stream, make(cilica_device_open, CILICA_DEVICE_CPU, 0));
    ok(launch(stream, kernel, 1, values.size(), arguments));
  }

  std::filesystem::path folder;

 private:
  std::vector<std::string> variables_;
};
