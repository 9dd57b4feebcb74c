#include <unistd.h>

#include <fstream>

#include "conformance/fixture.h"

namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

Handle open_file(const std::string& path) { return make(cilica_module_open_file, path.c_str(), CILICA_RUNTIME_DOTNET); }
Handle first_format() { return open_file(beside_tests("format-1.cdfy")); }

cilica_status open_bytes(const std::string& bytes, Handle& module) {
  return cilica_module_open_bytes(bytes.data(), bytes.size(), CILICA_RUNTIME_DOTNET, module.out());
}

std::string saved(cilica_module module) {
  const void* bytes = nullptr;
  uint64_t size = 0;
  ok(cilica_module_save_bytes(module, nullptr, &bytes, &size));
  return {static_cast<const char*>(bytes), static_cast<size_t>(size)};
}

Texts listed(cilica_module module, cilica_module_list list) {
  uint32_t count = 0;
  ok(cilica_module_get_count(module, list, &count));
  Texts names;
  for (uint32_t index = 0; index < count; ++index) {
    auto item = sized<cilica_module_item>();
    ok(cilica_module_get_item(module, list, index, &item));
    names.emplace_back(item.name);
  }
  return names;
}

cilica_status record(const std::vector<const char*>& names, Handle& module) {
  const Handle assembly = kernel_assembly();
  std::vector<cilica_kernel_choice> choices;
  choices.reserve(names.size());
  for (const char* name : names) choices.push_back({assembly, name, 0});
  auto descriptor = sized<cilica_recording_descriptor>();
  descriptor.kernels = choices.data();
  descriptor.kernel_count = choices.size();
  return cilica_module_record(&descriptor, module.out());
}

/// Launches a kernel that takes one array, with the recorded values of its statics.
cilica_status run(cilica_stream stream, cilica_module module, const char* name, Ints& values, uint32_t threads = 1) {
  const Handle kernel = make(cilica_kernel_create, module, name);
  uint32_t count = 0;
  ok(cilica_kernel_get_parameter_count(kernel, &count));
  std::vector<cilica_argument> arguments{host(values)};
  for (uint32_t index = 1; index < count; ++index) {
    const cilica_status status = cilica_module_get_static_argument(module, kernel, index, &arguments.emplace_back());
    if (status != CILICA_OK) return status;
  }
  return launch(stream, kernel, 1, threads, arguments);
}

class ModuleFiles : public testing::Test {
 protected:
  void SetUp() override { fs::create_directory(folder); }
  void TearDown() override { fs::remove_all(folder); }

  const fs::path folder = fs::temp_directory_path() / ("mes modules à " + std::to_string(getpid()));
};

TEST_P(Conformance, AFileOfTheFirstFormatRunsWithoutItsAssemblies) {
  const Handle module = first_format();
  Ints values{1, 2, 3};
  ok(run(stream, module, "Weigh", values, 3));
  EXPECT_EQ(values, (Ints{3 + 10 + 2, 6 + 20 + 3, 9 + 30 + 5}));

  Ints report(7);
  ok(run(stream, module, "Vendor.Kernels.Report", report));
  ok(run(stream, module, "Report", report));
  EXPECT_EQ(report, (Ints{321, -5, 1, 0xE9, 77, 102, 8 * sizeof(void*)}));
}

TEST_P(Conformance, AModuleFileKnowsTheLanguageAndTheLines) {
  const Handle module = first_format();
  for (const char* name : {"Wrap", "AddInBasic"}) {
    Ints values{INT32_MAX, 1};
    ok(run(stream, module, name, values));
    EXPECT_EQ(values[0], INT32_MIN);
  }
  Ints values{INT32_MAX, 1};
  EXPECT_TRUE(failed(run(stream, module, "AddChecked", values), CILICA_ERROR_KERNEL_FAULT, {"Vendor.cs", "68"}));
}

TEST_P(Conformance, ARecordedModuleKeepsTheValuesThatItIsGiven) {
  Handle module;
  ok(record({"AddBias"}, module));
  EXPECT_EQ(listed(module, CILICA_LIST_STATICS), Texts{"<Bias>k__BackingField"});
  Ints values{1, 2};
  EXPECT_TRUE(failed(run(stream, module, "AddBias", values, 2), CILICA_ERROR_NOT_FOUND, {"Bias", "no recorded value"}));

  const double real = 1;
  const int32_t bias = 40;
  const cilica_argument wrong = value(real);
  const cilica_argument right = value(bias);
  EXPECT_TRUE(rejected(cilica_module_set_static(module, 0, &wrong), {"not of its type"}));
  EXPECT_TRUE(rejected(cilica_module_set_static(module, 1, &right), {"out of range"}));
  ok(cilica_module_set_static(module, 0, &right));

  Handle copy;
  ok(open_bytes(saved(module), copy));
  ok(run(stream, copy, "AddBias", values, 2));
  EXPECT_EQ(values, (Ints{41, 42}));
}

TEST_F(ModuleFiles, ListWhatTheyHold) {
  const Handle module = first_format();
  EXPECT_EQ(listed(module, CILICA_LIST_KERNELS), (Texts{"Basic.Wrap", "Vendor.Kernels.Weigh", "Vendor.Kernels.Report",
                                                        "Vendor.Kernels.AddChecked", "Vendor.Kernels.AddInBasic"}));
  EXPECT_EQ(listed(module, CILICA_LIST_ASSEMBLIES), (Texts{"VendorBasic", "Vendor"}));
  Handle kernel;
  EXPECT_TRUE(failed(cilica_kernel_create(module, "HostOnly", kernel.out()), CILICA_ERROR_NOT_FOUND, {"Basic.Wrap"}));
}

TEST_F(ModuleFiles, KnowTheirOwnBuildOfAnAssembly) {
  Handle module;
  ok(record({"Saxpy"}, module));
  const auto matches = [&](const std::string& path) {
    Handle assembly;
    ok(open_assembly(path, assembly));
    uint32_t result = 0;
    ok(cilica_module_verify_checksum(module, 0, assembly, &result));
    return result != 0;
  };
  EXPECT_TRUE(matches(beside_tests("ConformanceKernels.dll")));
  EXPECT_FALSE(matches(beside_tests("Cilica.dll")));

  // The same metadata, with Saxpy's `ldelem.r4; mul` patched to `ldelem.r4; add`.
  std::ifstream original(beside_tests("ConformanceKernels.dll"), std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(original), {});
  bytes.replace(bytes.find("\x02\x03\x06\x98\x5A") + 4, 1, 1, '\x58');
  std::ofstream(folder / "patched.dll", std::ios::binary) << bytes;
  EXPECT_FALSE(matches(folder / "patched.dll"));
}

TEST_F(ModuleFiles, AreRefusedWhenCutOffOrDamagedAnywhere) {
  const std::string whole = saved(first_format());
  Handle module;
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 0x10;
    ASSERT_TRUE(failed(open_bytes(damaged, module), CILICA_ERROR_BAD_FILE, {"Translate the kernels again"})) << at;
    ASSERT_TRUE(failed(open_bytes(whole.substr(0, at), module), CILICA_ERROR_BAD_FILE)) << at;
  }
  EXPECT_TRUE(failed(open_bytes("\xEF\xBB\xBF<?xml version=\"1.0\"?>", module), CILICA_ERROR_BAD_FILE, {"CUDAfy.NET"}));
}

TEST_F(ModuleFiles, ReplaceTheOldFileWithoutTouchingIt) {
  const fs::path path = folder / "noyau é.cdfy";
  std::ofstream(path) << "old";
  std::ifstream reader(path);
  ok(cilica_module_save_file(first_format(), "renamed", path.c_str()));

  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(reader), {}), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
  const Handle module = open_file(path);
  const char* name = nullptr;
  ok(cilica_module_get_name(module, &name));
  EXPECT_STREQ(name, "renamed");
}

TEST_F(ModuleFiles, SayWhyTheyCannotBeMadeOrWritten) {
  const fs::path path = folder / "absent" / "a.cdfy";
  EXPECT_TRUE(failed(cilica_module_save_file(first_format(), nullptr, path.c_str()), CILICA_ERROR_FILE_WRITE, {path}));
  EXPECT_TRUE(rejected(cilica_module_save_file(kernel_assembly(), nullptr, path.c_str()), {"recorded"}));
  Handle module;
  EXPECT_TRUE(failed(cilica_module_open_file(path.c_str(), CILICA_RUNTIME_MONO, module.out()), CILICA_ERROR_NOT_FOUND));
  EXPECT_TRUE(failed(record({}, module), CILICA_ERROR_NOT_FOUND, {"at least one"}));
  EXPECT_TRUE(failed(record({"Allocates"}, module), CILICA_ERROR_UNSUPPORTED, {"Basics.cs"}));
}

}  // namespace
