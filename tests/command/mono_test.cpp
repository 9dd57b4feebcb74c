// An assembly's lists, statics and methods, as a host with no .NET runtime sees them.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "fixture.h"

namespace {

using Texts = std::vector<std::string>;

/// As .NET lays out a `(byte, long, byte)`. Mono keeps the order of the fields.
struct Tuple {
  int64_t second;
  uint8_t first;
  uint8_t third;
};

class Hosting : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    ok(open_assembly("CommandSample.dll", module));
  }

  cilica_status try_call(const char* name, const std::vector<cilica_argument>& arguments = {}) {
    return cilica_module_call(module, name, arguments.data(), arguments.size(), &result);
  }

  template <typename Result = int32_t>
  Result call(const char* name, const std::vector<cilica_argument>& arguments = {}) {
    ok(try_call(name, arguments));
    EXPECT_EQ(result.type, type_of<Result>());
    EXPECT_EQ(result.size, sizeof(Result));
    return *static_cast<const Result*>(result.data);
  }

  Texts list(cilica_module_list which, const char* cilica_module_item::* part = &cilica_module_item::name) const {
    uint32_t count = 0;
    ok(cilica_module_get_count(module, which, &count));
    Texts names;
    for (auto item = sized<cilica_module_item>(); names.size() < count; names.emplace_back(item.*part)) {
      ok(cilica_module_get_item(module, which, names.size(), &item));
    }
    return names;
  }

  Handle module;
  cilica_argument result{};
};

TEST_F(Hosting, ListsKernelsAndNotTheirHelpersOrHostCode) {
  set("CILICA_MONO_LIBRARY", "absent.so");
  EXPECT_EQ(list(CILICA_LIST_KERNELS),
            (Texts{"Sample.Kernels.Marked", "Sample.Kernels.Lookup", "Sample.Kernels.WriteThroughAlias",
                   "Sample.Kernels.ReadMixed", "Sample.Kernels.Launched"}));
  EXPECT_EQ(list(CILICA_LIST_KERNELS, &cilica_module_item::signature).at(3), "void ReadMixed(long[] values)");
  EXPECT_EQ(list(CILICA_LIST_LOOP_BODIES), Texts{"Kernels.Run.<lambda>"});
  EXPECT_EQ(std::ranges::count(list(CILICA_LIST_METHODS), "Sample.Methods.Which#2"), 1);
}

TEST_F(Hosting, RefusalsComeInParts) {
  Handle kernel;
  ASSERT_EQ(cilica_kernel_create(module, "Allocates", kernel.out()), CILICA_ERROR_UNSUPPORTED);
  ASSERT_EQ(cilica_last_refusal_count(), 1U);
  auto refusal = sized<cilica_refusal>();
  ok(cilica_last_refusal(0, &refusal));
  EXPECT_EQ(refusal.code, 2U);
  EXPECT_TRUE(contains(refusal.problem, "ProcessId") && contains(refusal.call_chain, "Wrong.Allocates"));
  std::ifstream source(refusal.file);
  std::string line;
  for (uint32_t i = 0; i < refusal.line; ++i) std::getline(source, line);
  EXPECT_TRUE(line.ends_with("// refused")) << line;
  EXPECT_TRUE(rejected(cilica_last_refusal(1, &refusal), {"out of range"}));
  EXPECT_EQ(cilica_last_refusal_count(), 0U);
}

TEST_F(Hosting, KernelsAndMethodsShareStatics) {
  EXPECT_EQ(run_kernel(module, "Lookup", {2, 3, 7}), (Ints{8, 27, 343}));
  ok(try_call("SetScale", {value(10)}));
  EXPECT_NE(result.flags & CILICA_ARGUMENT_NULL, 0U);
  EXPECT_EQ(run_kernel(module, "Lookup", {2}), Ints{80});
  EXPECT_EQ(call("Launches"), 4);
  EXPECT_EQ(run_kernel(module, "WriteThroughAlias", {0}), Ints{77});
  EXPECT_EQ(call("FirstCube"), 77);
}

TEST_F(Hosting, StructsKeepTheirFieldsThoughMonoLaysThemOutOtherwise) {
  std::vector<int64_t> values(1);
  run_kernel_on(module, "ReadMixed", values);
  EXPECT_EQ(values[0], 456);
  const auto swapped = call<Tuple>("Swap", {value(Tuple{5, 1, 9})});
  EXPECT_EQ((Ints{swapped.first, static_cast<int32_t>(swapped.second), swapped.third}), (Ints{9, 5, 1}));
}

TEST_F(Hosting, ArraysGoInAndComeBack) {
  std::vector values{1.F, 2.F};
  EXPECT_EQ(call<double>("Scale", {host(values), value(1.5)}), 4.5);
  EXPECT_EQ(values, (std::vector{1.5F, 3.F}));

  Ints matrix = counting(6);
  call("Transpose", {host(matrix.data(), {2, 3})});
  EXPECT_EQ((std::vector<uint64_t>{result.rank, result.length0, result.length1}), (std::vector<uint64_t>{2, 3, 2}));
  EXPECT_EQ(Ints(static_cast<int32_t*>(result.data), static_cast<int32_t*>(result.data) + 6), (Ints{0, 3, 1, 4, 2, 5}));

  Ints half(1);
  ok(try_call("Halve", {value(42), host(half)}));
  EXPECT_EQ(half[0], 21);
  Ints none;
  EXPECT_EQ(call("Length", {host(none)}), 0);
  EXPECT_TRUE(call<bool>("AreSame", {host(matrix), host(matrix)}));
  EXPECT_TRUE(rejected(try_call("AreSame", {host(matrix), host(&matrix[1], {2})}), {"overlap"}));

  cilica_argument fixed = host(values);
  fixed.flags = CILICA_ARGUMENT_READ_ONLY;
  EXPECT_TRUE(rejected(try_call("Scale", {fixed, value(2)}), {"read-only"}));
  EXPECT_EQ(values[0], 1.5F);
}

TEST_F(Hosting, StringsAndPrintingWork) {
  std::u16string name = u"Zoë";
  testing::internal::CaptureStdout();
  call<char16_t>("Greet", {host(name.data(), {name.size()})});
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "greeting Zoë\n");
  EXPECT_EQ(result.flags, CILICA_ARGUMENT_STRING);
  EXPECT_TRUE(std::u16string(static_cast<char16_t*>(result.data), result.length0) == u"Grüß dich, Zoë");
}

TEST_F(Hosting, ArithmeticIsThatOfDotNet) {
  EXPECT_EQ(call<float>("Absorb", {value(1e8F)}), 0.F);
  EXPECT_EQ(call<double>("Round", {value(2.5)}), 2.0);
}

TEST_F(Hosting, ArgumentsChooseTheOverloadOrAreRefused) {
  Ints values(1);
  EXPECT_EQ(call("Which", {value(int64_t{5})}), 1);
  EXPECT_EQ(call("Which", {value(5.F)}), 2);
  EXPECT_EQ(call("Which", {value(int64_t{1} << 40)}), 2);
  EXPECT_EQ(call("Methods.Which", {host(values)}), 3);
  EXPECT_EQ(call("Which#2", {value(5)}), 2);
  EXPECT_TRUE(rejected(try_call("Which"), {"no overload", "Which(double value)"}));
  EXPECT_TRUE(rejected(try_call("At", {host(values), value(0.5)}), {"'index'", "0.5"}));
  EXPECT_TRUE(failed(try_call("TakesList", {host(values)}), CILICA_ERROR_UNSUPPORTED, {"List<int>"}));
  EXPECT_TRUE(failed(try_call("Nothing"), CILICA_ERROR_NOT_FOUND, {"'Nothing'"}));
}

TEST_F(Hosting, ExceptionsBecomeErrors) {
  Ints values(1);
  EXPECT_TRUE(failed(try_call("At", {host(values), value(1)}), CILICA_ERROR_EXCEPTION, {"Methods.At", "Methods.cs"}));
  EXPECT_TRUE(std::string(cilica_last_error()).starts_with("System.IndexOutOfRangeException: "));
  cilica_argument null{};
  null.flags = CILICA_ARGUMENT_NULL;
  EXPECT_TRUE(failed(try_call("Length", {null}), CILICA_ERROR_EXCEPTION, {"System.NullReferenceException: "}));
  EXPECT_TRUE(failed(try_call("UsesNewLibrary"), CILICA_ERROR_EXCEPTION, {"Shared", "runs in Mono"}));
  EXPECT_TRUE(failed(
      cilica_module_get_static_argument(module, make(cilica_kernel_create, module, "BrokenTable.Read"), 1, &result),
      CILICA_ERROR_EXCEPTION, {"TypeInitializationException", "no table today"}));
  EXPECT_EQ(call("Length", {host(values)}), 1);
}

TEST_F(Hosting, NothingThatEndsMonoEndsTheHost) {
  EXPECT_TRUE(failed(try_call("Exit"), CILICA_ERROR_NO_MONO, {"Methods.Exit", "exit code 7"}));
  testing::internal::CaptureStderr();
  EXPECT_NE(try_call("Crash"), CILICA_OK);
  EXPECT_NE(try_call("Abort"), CILICA_OK);
  EXPECT_NE(try_call("Overflow", {value(0)}), CILICA_OK);
  testing::internal::GetCapturedStderr();
  EXPECT_EQ(call("Which", {value(1)}), 1);
  struct sigaction action{};
  sigaction(SIGSEGV, nullptr, &action);
  EXPECT_EQ(action.sa_handler, SIG_DFL);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 3) << "A crash left files behind.";
  module.release();
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "A helper outlived its module.";
}

TEST_F(Hosting, AForkedChildHasAMonoOfItsOwn) {
  ok(try_call("SetScale", {value(3)}));
  const pid_t child = fork();
  if (child == 0) _exit(try_call("SetScale", {value(5)}) != CILICA_OK || cilica_release(module) != CILICA_OK ? 1 : 0);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(run_kernel(module, "Lookup", {1}), Ints{3});
}

TEST_F(Hosting, WithNoMonoTheErrorSaysWhatNeededItAndHowToGetIt) {
  set("CILICA_MONO_LIBRARY", "absent.so");
  EXPECT_TRUE(failed(try_call("Launches"), CILICA_ERROR_NO_MONO,
                     {"Sample.Kernels.Launches", "absent.so", "libmonosgen-2.0-1"}));
  EXPECT_EQ(run_kernel(module, "Marked", {0}), Ints{1});
}

TEST_F(Hosting, ARebuiltAssemblyIsNotMistakenForTheOpenOne) {
  copy_file(folder / "Cilica.dll", folder / "CommandSample.dll", std::filesystem::copy_options::overwrite_existing);
  current_path(folder.parent_path());
  EXPECT_TRUE(failed(try_call("Launches"), CILICA_ERROR_BAD_FILE, {"has changed"}));
}

}  // namespace
