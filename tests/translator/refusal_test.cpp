// Translates the method `Kernel` of each file in refusals/, for an OpenCL device with no optional feature.
//
// The errors must be exactly those that the file's comments mark:
//     // CIL001 words             an error on this line, whose message has these words
//     // Somewhere: CIL001 words  the same, for an error that has no line of its own
//     // calls                    this line is in a call chain
//     // Accepted                 the kernel has no error
#include <gtest/gtest.h>

#include <regex>
#include <sstream>

#include "assembly.h"
#include "translator/error.h"
#include "translator/program.h"

namespace cilica::translator {
namespace {

const std::filesystem::path kFolder = kSourceRoot / "tests/translator/refusals";

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::vector<std::string> file_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kFolder)) {
    if (entry.path().extension() == ".cs") names.push_back(entry.path().stem());
  }
  return names;
}

/// Empty when the kernel is accepted.
std::string refusal_of(const std::string& type) {
  ProgramOptions options;
  options.main.path = kAssembly;
  try {
    (void)Program(options).translate(type + ".Kernel").to_opencl({.has_float64 = false, .has_int64_atomics = false});
    return {};
  } catch (const UserError& error) {
    EXPECT_EQ(error.kind(), UserError::Kind::Refused) << error.what();
    return error.what();
  }
}

class Refusals : public testing::TestWithParam<std::string> {};

TEST_P(Refusals, AreThoseMarked) {
  const std::string file = GetParam() + ".cs";
  const std::string source = read_file(kFolder / file);
  const std::string message = refusal_of(GetParam());
  SCOPED_TRACE(message);
  EXPECT_EQ(message.empty(), contains(source, "// Accepted"));

  std::vector<std::string> errors = lines_of(message);
  std::erase_if(errors, [](const std::string& line) { return !contains(line, "error CIL"); });
  const std::regex marker(R"(// (Somewhere: )?(CIL\d+) (.*))");
  int number = 0;
  for (const std::string& line : lines_of(source)) {
    const std::string at = std::to_string(++number);
    if (line.ends_with("// calls")) {
      EXPECT_TRUE(contains(message + '\n', (file + ":line ").append(at) + '\n')) << line;
    }
    std::smatch mark;
    if (!std::regex_search(line, mark, marker)) continue;
    const std::string place = (file + "(").append(at) + ",";
    const size_t found = std::erase_if(errors, [&](const std::string& error) {
      return (mark[1].matched || contains(error, place)) && contains(error, mark[2]) && contains(error, mark[3]);
    });
    EXPECT_EQ(found, 1U) << line;
  }
  EXPECT_EQ(errors, std::vector<std::string>()) << "These errors are not marked.";
}

INSTANTIATE_TEST_SUITE_P(Files, Refusals, testing::ValuesIn(file_names()), [](const auto& each) { return each.param; });

TEST(RefusalCodes, EachHasAnEntryInTheDocsAndAFile) {
  std::string sources;
  for (const std::string& name : file_names()) sources += read_file(kFolder / (name + ".cs"));
  const std::string docs = read_file(kSourceRoot / "docs/errors.md");

  int codes = 0;
  const std::regex enumerator(R"(  \w+ = (\d+),)");
  for (const std::string& line : lines_of(read_file(kSourceRoot / "translator/kernel/refusal.h"))) {
    std::smatch match;
    if (!std::regex_search(line, match, enumerator)) continue;
    const std::string code = "CIL" + std::string(3 - match.length(1), '0') + match.str(1);
    EXPECT_TRUE(contains(docs, "### " + code)) << code << " is not in docs/errors.md";
    EXPECT_TRUE(contains(sources, code)) << code << " has no file";
    ++codes;
  }
  EXPECT_GT(codes, 0);
}

}  // namespace
}  // namespace cilica::translator
