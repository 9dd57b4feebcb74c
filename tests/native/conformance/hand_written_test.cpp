#include "fixture.h"
#include "sources.h"

namespace {

bool is_cuda(const DeviceChoice& choice) { return choice.kind == CILICA_DEVICE_CUDA; }
cilica_language language_of(const DeviceChoice& choice) {
  return is_cuda(choice) ? CILICA_LANGUAGE_PTX : CILICA_LANGUAGE_OPENCL_C;
}
std::string source_of(const DeviceChoice& choice) { return is_cuda(choice) ? kPtx : kOpenClC; }
Handle add_kernel(const DeviceChoice& choice) { return from_source(language_of(choice), source_of(choice), "add"); }

TEST_P(HandWritten, RunsOnBuffersAndHostArrays) {
  const Handle kernel = add_kernel(GetParam());
  const Handle buffer = upload(counting(1028));
  ok(launch(stream, kernel, 1, 2, {array<int32_t>(buffer, {2}, 4096), value(-5), value(2.0F)}));
  Ints expected = counting(1028);
  expected[1024] -= 10;
  expected[1025] -= 10;
  EXPECT_EQ(download(buffer), expected);

  Ints values = {1, 2, 3};
  ok(launch(stream, kernel, 1, 3, {host(values), value(int64_t{7}), value(3)}));
  EXPECT_EQ(values, (Ints{22, 23, 24}));
}

TEST_P(HandWritten, LoadsWithAByteOrderMarkAndWindowsLineEnds) {
  std::string source = "\xEF\xBB\xBF";
  for (const char c : source_of(GetParam())) source += c == '\n' ? "\r\n" : std::string(1, c);
  Ints values = {1};
  ok(launch(stream, from_source(language_of(GetParam()), source, "add"), 1, 1, {host(values), value(2), value(3.0F)}));
  EXPECT_EQ(values[0], 7);
}

TEST_P(HandWritten, ArgumentsAreChecked) {
  const Handle kernel = add_kernel(GetParam());
  Ints values(1);
  const auto run = [&](const std::vector<cilica_argument>& arguments) {
    return launch(stream, kernel, 1, 1, arguments);
  };
  struct Wide {
    int64_t only;
  };
  EXPECT_TRUE(rejected(run({host(values), value(1)}), {"add", "takes 3", "given 2"}));
  EXPECT_TRUE(rejected(run({host(values), host(values), value(1)}), {"'amount'", "must be a value"}));
  EXPECT_TRUE(rejected(run({host(values), value(0.5), value(1)}), {"'amount'", "0.5"}));
  EXPECT_TRUE(rejected(run({host(values), value(Wide{}), value(1)}), {"'amount'", "4 bytes"}));
  uint32_t count = 0;
  EXPECT_TRUE(rejected(cilica_kernel_get_parameter_count(kernel, &count), {"hand-written"}));
  if (is_cuda(GetParam())) return;

  const Handle buffer = allocate(8);
  EXPECT_TRUE(rejected(run({value(int64_t{1}), value(1), value(1)}), {"'values'", "must be an array"}));
  EXPECT_TRUE(rejected(run({array<float>(buffer, {1}), value(1), value(1)}), {"'values'", "float32"}));
  EXPECT_TRUE(rejected(run({array<int32_t>(buffer, {1}, 4), value(1), value(1)}), {"'values'", "multiple of"}));
}

TEST_P(HandWritten, UnknownKernelsAndCompilerErrorsAreNamed) {
  const Handle module = make(cilica_module_create_from_source, language_of(GetParam()), source_of(GetParam()).c_str());
  Handle none;
  EXPECT_TRUE(
      failed(cilica_kernel_create(module, "commented_out", none.out()), CILICA_ERROR_NOT_FOUND, {"commented_out"}));
  const cilica_method_descriptor first = method_with_token(0x06000001);
  EXPECT_TRUE(rejected(cilica_kernel_create_from_method(module, &first, none.out()), {"by name"}));

  const Handle broken = from_source(language_of(GetParam()), source_of(GetParam()) + "misspelt x;", "add");
  EXPECT_TRUE(failed(cilica_kernel_prepare(broken, device, nullptr), CILICA_ERROR_COMPILE, {"misspelt"}));
  EXPECT_EQ(cilica_kernel_prepare(add_kernel(GetParam()), device, nullptr), CILICA_OK);
  EXPECT_TRUE(failed(cilica_kernel_prepare(add_kernel(GetParam()), another_device(), nullptr), CILICA_ERROR_UNSUPPORTED,
                     {"Hand-written", "cpu"}));
}

TEST_P(HandWritten, OpenClLocalParametersGetTheDynamicSharedMemory) {
  if (is_cuda(GetParam())) GTEST_SKIP() << "PTX has no such parameters.";
  const Handle kernel = from_source(CILICA_LANGUAGE_OPENCL_C, R"(
    kernel void swap(local int* pair, global int* values) {
      pair[get_local_id(0)] = values[get_local_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      values[get_local_id(0)] = pair[1 - get_local_id(0)];
    })",
                                    "swap");
  Ints values = {1, 2};
  EXPECT_TRUE(rejected(launch(stream, kernel, 1, 2, {host(values)}), {"__local", "dynamic shared"}));
  ok(launch(stream, kernel, 1, 2, {host(values)}, 8));
  EXPECT_EQ(values, (Ints{2, 1}));
}

// Run under Oclgrind alone, to show that a report does get seen there.
TEST_P(HandWritten, DISABLED_Races) {
  Ints values(1);
  const Handle kernel =
      from_source(CILICA_LANGUAGE_OPENCL_C, "kernel void race(global int* x) { *x = get_global_id(0) + 1; }", "race");
  ok(launch(stream, kernel, 1, 2, {host(values)}));
  EXPECT_NE(values[0], 0);
}

}  // namespace
