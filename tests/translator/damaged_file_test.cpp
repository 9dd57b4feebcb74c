// A damaged assembly gives an error or a kernel. A crash or a hang fails the test by ending it.
#include <gtest/gtest.h>

#include <random>

#include "assembly.h"
#include "translator/error.h"
#include "translator/program.h"

namespace cilica::translator {
namespace {

class DamagedFile : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  /// Counts the kernels for which the file is found to be bad.
  void translate(const std::string& assembly_bytes, const std::string& symbol_bytes) {
    ProgramOptions options;
    options.main.path = folder / "Refusals.dll";
    std::ofstream(options.main.path, std::ios::binary) << assembly_bytes;
    std::ofstream(folder / "Refusals.pdb", std::ios::binary) << symbol_bytes;
    for (const std::string type : {"AllAtOnce", "Catch", "Ordinary", "InterfaceCall", "RecursionOnOpenCl"}) {
      try {
        (void)Program(options).translate(type + ".Kernel");
      } catch (const UserError& error) {
        bad_files += error.kind() == UserError::Kind::BadFile ? 1 : 0;
      }
    }
  }

  std::string with_flipped_bits(std::string bytes) {
    for (int i = 0; i < 6; ++i) {
      char& byte = bytes[random() % bytes.size()];
      byte = static_cast<char>(byte ^ (1 << (random() % 8)));
    }
    return bytes;
  }

  const std::filesystem::path folder = testing::UnitTest::GetInstance()->current_test_info()->name();
  const std::string assembly = read_file(kAssembly);
  const std::string symbols = read_file(std::filesystem::path(kAssembly).replace_extension("pdb"));
  // --gtest_shuffle --gtest_repeat=N tries other seeds.
  std::mt19937 random{GTEST_FLAG_GET(shuffle) ? static_cast<uint32_t>(testing::UnitTest::GetInstance()->random_seed())
                                              : 1U};
  int bad_files = 0;
};

TEST_F(DamagedFile, CutShort) {
  for (size_t size = 0; size < assembly.size(); size += 211) translate(assembly.substr(0, size), symbols);
  EXPECT_GT(bad_files, 0);
}

TEST_F(DamagedFile, BitsFlipped) {
  for (int copy = 0; copy < 200; ++copy) translate(with_flipped_bits(assembly), symbols);
  EXPECT_GT(bad_files, 0);
}

TEST_F(DamagedFile, BadSymbolsOnlyLoseTheLines) {
  for (size_t size = 0; size < symbols.size(); size += 499) translate(assembly, symbols.substr(0, size));
  for (int copy = 0; copy < 50; ++copy) translate(assembly, with_flipped_bits(symbols));
  EXPECT_EQ(bad_files, 0);
}

}  // namespace
}  // namespace cilica::translator
