// What needs no particular device: handles, structs, the choice of device, modules and kernels.
#include <cstdlib>
#include <iostream>
#include <optional>
#include <thread>

#include "support.h"

namespace {

Handle open_cpu() { return make(cilica_device_open, CILICA_DEVICE_CPU, 0U); }

TEST(Abi, VersionIsTheProjects) { EXPECT_STREQ(cilica_version(), CILICA_VERSION); }

TEST(Abi, HandlesAreCounted) {
  Handle buffer = make(cilica_buffer_create, open_cpu(), 12U, 0U);
  ok(cilica_retain(buffer));
  const cilica_handle handle = buffer.release();
  uint64_t size = 0;
  ok(cilica_buffer_get_size(handle, &size));
  EXPECT_EQ(size, 12U);
  ok(cilica_release(handle));
  EXPECT_TRUE(failed(cilica_release(handle), CILICA_ERROR_INVALID_HANDLE, {"buffer", "freed"}));
  EXPECT_TRUE(failed(cilica_retain(handle), CILICA_ERROR_INVALID_HANDLE, {"buffer", "freed"}));
}

TEST(Abi, BadHandlesSayWhatIsWrong) {
  const Handle device = open_cpu();
  const cilica_handle stale = make(cilica_buffer_create, device, 4U, 0U).release();
  const Handle successor = make(cilica_buffer_create, device, 8U, 0U);
  uint64_t size = 99;
  const auto says = [&](cilica_handle handle, const char* words) {
    return failed(cilica_buffer_get_size(handle, &size), CILICA_ERROR_INVALID_HANDLE, {words});
  };
  EXPECT_TRUE(says(stale, "buffer has been freed"));
  EXPECT_TRUE(says(device, "a device was given where a buffer is needed"));
  EXPECT_TRUE(says(0, "zero"));
  EXPECT_TRUE(says(1, "never gave out"));
  EXPECT_TRUE(says(UINT64_MAX, "never gave out"));
  EXPECT_EQ(size, 99U);
}

TEST(Abi, ErrorsBelongToTheirThread) {
  EXPECT_TRUE(rejected(cilica_device_count(CILICA_DEVICE_CPU, nullptr), {"null"}));
  std::thread([] {
    EXPECT_STREQ(cilica_last_error(), "");
    auto fault = sized<cilica_fault>();
    EXPECT_TRUE(failed(cilica_last_fault(&fault), CILICA_ERROR_NOT_FOUND, {"No kernel fault"}));
  }).join();
  EXPECT_TRUE(contains(cilica_last_error(), "null"));
}

TEST(Abi, NullsAndUnknownEnumsAreRejected) {
  Handle out;
  EXPECT_TRUE(rejected(cilica_device_open(static_cast<cilica_device_kind>(9), 0, out.out()), {"cilica_device_kind"}));
  EXPECT_TRUE(rejected(cilica_buffer_create(open_cpu(), 4, 2, out.out()), {"flags"}));
  EXPECT_TRUE(rejected(cilica_module_open_assembly(nullptr, out.out()), {"descriptor"}));
  const auto descriptor = sized<cilica_assembly_descriptor>();
  EXPECT_TRUE(rejected(cilica_module_open_assembly(&descriptor, out.out()), {"path"}));
  EXPECT_TRUE(rejected(cilica_module_create_from_source(CILICA_LANGUAGE_PTX, nullptr, out.out()), {"source"}));
  EXPECT_TRUE(rejected(cilica_module_create_from_source(CILICA_LANGUAGE_LLVM_IR, "", out.out()), {"reading only"}));
  EXPECT_TRUE(rejected(cilica_launch(0, 0, nullptr), {"descriptor"}));
}

TEST(Abi, StructsCanGrow) {
  cilica_device_properties unsized{};
  EXPECT_TRUE(rejected(cilica_device_get_properties(open_cpu(), &unsized), {"struct_size"}));

  struct {
    cilica_device_properties known;
    uint64_t added = 7;
    uint64_t beyond = 7;
  } output{};
  output.known.struct_size = sizeof output.known + sizeof output.added;
  ok(cilica_device_get_properties(open_cpu(), &output.known));
  EXPECT_EQ(output.known.kind, CILICA_DEVICE_CPU);
  EXPECT_EQ(output.added, 0U);
  EXPECT_EQ(output.beyond, 7U);

  struct {
    cilica_launch_descriptor known;
    uint64_t added;
  } input{};
  input.known.struct_size = sizeof input;
  EXPECT_TRUE(failed(cilica_launch(0, 0, &input.known), CILICA_ERROR_INVALID_HANDLE));
  input.added = 1;
  EXPECT_TRUE(rejected(cilica_launch(0, 0, &input.known), {"does not know"}));
}

TEST(Devices, AreListedBestFirst) {
  const uint32_t count = count_devices(CILICA_DEVICE_ANY);
  EXPECT_EQ(count, count_devices(CILICA_DEVICE_CUDA) + count_devices(CILICA_DEVICE_OPENCL) + 1);
  int previous_class = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const auto found = properties_of(make(cilica_device_open, CILICA_DEVICE_ANY, i));
    const int its_class = (found.flags & CILICA_DEVICE_IS_GPU) != 0 ? 0 : found.kind == CILICA_DEVICE_CPU ? 1 : 2;
    EXPECT_GE(its_class, previous_class);
    previous_class = its_class;
    EXPECT_TRUE(contains(report(CILICA_DEVICE_ANY), found.name));
  }
  Handle none;
  EXPECT_TRUE(failed(cilica_device_open(CILICA_DEVICE_ANY, count, none.out()), CILICA_ERROR_NO_DEVICE, {"cpu"}));
}

/// Sets an environment variable until the end of the scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const char* value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value, 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

TEST(Devices, NoOpenClPlatformMeansNoDevicesAndAReason) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // Loaders differ in which of these they read. The child loads one before this test starts.
  const ScopedVariable vendors("OCL_ICD_VENDORS", "no-such-vendor.icd");
  const ScopedVariable libraries("OCL_ICD_FILENAMES", "no-such-vendor.so");
  EXPECT_EXIT(
      {
        std::cerr << report(CILICA_DEVICE_OPENCL);
        std::exit(static_cast<int>(count_devices(CILICA_DEVICE_OPENCL)));
      },
      testing::ExitedWithCode(0), "opencl: .*Install");
}

class DeviceVariable : public testing::Test {
 protected:
  static void set(const char* text) { setenv("CILICA_DEVICE", text, 1); }
  void TearDown() override { unsetenv("CILICA_DEVICE"); }
};

TEST_F(DeviceVariable, OverridesWhatTheProgramAsksFor) {
  for (const char* text : {"cpu", "emulator", "cpu:0", " CPU\r"}) {
    set(text);
    EXPECT_EQ(count_devices(CILICA_DEVICE_CUDA), 1U);
    EXPECT_EQ(properties_of(make(cilica_device_open, CILICA_DEVICE_CUDA, 3U)).kind, CILICA_DEVICE_CPU);
  }
}

TEST_F(DeviceVariable, TellsBindingsWhetherItNamesTheEmulator) {
  for (const auto& [text, expected] : {std::pair{"", CILICA_CHOICE_NONE}, std::pair{"cpu", CILICA_CHOICE_DEVICE},
                                       std::pair{" Emulator:0", CILICA_CHOICE_EMULATOR}}) {
    set(text);
    cilica_device_choice choice{};
    ok(cilica_device_get_choice(&choice));
    EXPECT_EQ(choice, expected);
  }
}

TEST_F(DeviceVariable, BadChoicesGiveNoDevicesAndAReason) {
  for (const std::string text : {"vulkan", "cuda:", "cuda:-1", "opencl:1x", "cuda:99999999999", "cuda:77", "cpu:1"}) {
    set(text.c_str());
    EXPECT_EQ(count_devices(CILICA_DEVICE_ANY), 0U);
    EXPECT_TRUE(contains(report(CILICA_DEVICE_CPU), "CILICA_DEVICE=" + text));
    Handle none;
    EXPECT_TRUE(failed(cilica_device_open(CILICA_DEVICE_ANY, 0, none.out()), CILICA_ERROR_NO_DEVICE, {text}));
  }
}

TEST(Modules, BadFilesAreNamed) {
  Handle module;
  EXPECT_TRUE(failed(open_assembly(beside_tests("Absent.dll"), module), CILICA_ERROR_NOT_FOUND, {"Absent.dll"}));
  EXPECT_TRUE(failed(open_assembly(beside_tests("Faults.cs"), module), CILICA_ERROR_BAD_FILE, {"Faults.cs"}));

  const std::string path = beside_tests("ConformanceKernels.dll");
  const std::vector<char> other_version(16, 1);
  auto descriptor = sized<cilica_assembly_descriptor>();
  descriptor.path = path.c_str();
  descriptor.version_id = other_version.data();
  EXPECT_TRUE(failed(cilica_module_open_assembly(&descriptor, module.out()), CILICA_ERROR_BAD_FILE, {path}));
}

TEST(Modules, ReferencesCanLieElsewhere) {
  const auto folder = std::filesystem::path(testing::TempDir()) / ("cilica données " + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  const std::string path = folder / "ConformanceKernels.dll";
  std::filesystem::copy_file(beside_tests("ConformanceKernels.dll"), path);
  const std::string reference = beside_tests("Cilica.dll");
  const char* references = reference.c_str();
  auto descriptor = sized<cilica_assembly_descriptor>();
  descriptor.path = path.c_str();
  descriptor.reference_paths = &references;
  descriptor.reference_count = 1;
  EXPECT_NO_THROW(make(cilica_kernel_create, make(cilica_module_open_assembly, &descriptor), "Transpose"));
  std::filesystem::remove_all(folder);
}

TEST(Modules, KernelsThatCannotBeMadeAreNamed) {
  const Handle module = kernel_assembly();
  Handle kernel;
  EXPECT_TRUE(failed(cilica_kernel_create(module, "Saxpi", kernel.out()), CILICA_ERROR_NOT_FOUND, {"Saxpi"}));
  EXPECT_TRUE(failed(cilica_kernel_create(module, "Twin", kernel.out()), CILICA_ERROR_NOT_FOUND, {"Other.Twin"}));
  EXPECT_TRUE(failed(cilica_kernel_create(module, "Allocates", kernel.out()), CILICA_ERROR_UNSUPPORTED, {"Allocates"}));
  const cilica_method_descriptor absent = method_with_token(0x06ffffff);
  EXPECT_TRUE(failed(cilica_kernel_create_from_method(module, &absent, kernel.out()), CILICA_ERROR_NOT_FOUND));
}

cilica_parameter parameter_of(cilica_kernel kernel, uint32_t index) {
  auto parameter = sized<cilica_parameter>();
  ok(cilica_kernel_get_parameter(kernel, index, &parameter));
  return parameter;
}

TEST(Kernels, CanBeFoundByToken) {
  constexpr uint32_t kSaxpy = 0x06000003;  // The third method in the first file, after a property's two.
  const cilica_method_descriptor saxpy = method_with_token(kSaxpy);
  const Handle kernel = make(cilica_kernel_create_from_method, kernel_assembly(), &saxpy);
  EXPECT_STREQ(parameter_of(kernel, 2).name, "y");
}

TEST(Kernels, DescribeTheirParameters) {
  const Handle kernel = translate("Conformance.Basics.Transpose");
  uint32_t count = 0;
  ok(cilica_kernel_get_parameter_count(kernel, &count));
  EXPECT_EQ(count, 2U);
  const cilica_parameter source = parameter_of(kernel, 0);
  EXPECT_STREQ(source.name, "source");
  EXPECT_STREQ(source.type_name, "int[,]");
  EXPECT_EQ(source.type, CILICA_TYPE_INT32);
  EXPECT_EQ(source.size, 4U);
  EXPECT_EQ(source.rank, 2U);
  EXPECT_EQ(source.flags, 0U);
  EXPECT_EQ(parameter_of(kernel, 1).flags, CILICA_PARAMETER_MAY_BE_WRITTEN);
  auto beyond = sized<cilica_parameter>();
  EXPECT_TRUE(rejected(cilica_kernel_get_parameter(kernel, 2, &beyond), {"Transpose", "out of range"}));

  const Handle with_field = translate("AddBias");
  EXPECT_EQ(parameter_of(with_field, 1).origin, CILICA_ORIGIN_STATIC_FIELD);
  EXPECT_TRUE(contains(parameter_of(with_field, 1).declaring_type, "Conformance.Basics"));
}

TEST(Kernels, ShowTheirCodeWithoutADriver) {
  const Handle kernel = translate("Saxpy");
  for (const auto& [language, word] : {std::pair(CILICA_LANGUAGE_PTX, ".entry"),
                                       {CILICA_LANGUAGE_OPENCL_C, "kernel void"},
                                       {CILICA_LANGUAGE_LLVM_IR, "fmul"}}) {
    const char* text = nullptr;
    ok(cilica_kernel_get_code(kernel, language, 0, &text));
    EXPECT_TRUE(contains(text, word)) << text;
  }
}

}  // namespace
