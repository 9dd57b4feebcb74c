#include <gtest/gtest.h>

#include <clocale>
#include <locale>

#include "assembly.h"
#include "translator/program.h"

namespace cilica::translator {
namespace {

std::string code_for_gpus() {
  ProgramOptions options;
  options.main.path = kAssembly;
  const Kernel kernel = Program(options).translate("Ordinary.Kernel");
  return kernel.to_ptx({}).text + kernel.to_opencl({}).text;
}

TEST(Locale, ADecimalCommaChangesNoCode) {
  const std::string expected = code_for_gpus();
  // The build compiles this locale, so that the machine needs none installed.
  setenv("LOCPATH", LOCALE_FOLDER, 1);
  const std::locale before = std::locale::global(std::locale("fr_FR"));
  const std::string separator = std::localeconv()->decimal_point;
  const std::string actual = code_for_gpus();
  std::locale::global(before);
  EXPECT_EQ(separator, ",");
  EXPECT_EQ(actual, expected);
}

}  // namespace
}  // namespace cilica::translator
