// The bitcode uses only what PTX, every CPU and OpenCL C 1.2 all have, and what means the same on each.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>
#include <string>

namespace cilica::tests {
namespace {

std::set<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// Every word that may appear in a function. So there is no pointer, memory access, frem or fast-math flag.
const std::set<std::string> allowed_words = words_of(
    "i1 i8 i16 i32 i64 float double true false label "
    "add sub mul udiv shl lshr ashr and or xor fneg fadd fsub fmul fdiv select phi br ret call freeze "
    "trunc zext sext sitofp uitofp bitcast to "
    "icmp eq ne slt sle sgt sge fcmp oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno "
    "nuw nsw exact disjoint nneg samesign range noundef nofpclass "
    "define internal fastcc tail unnamed_addr local_unnamed_addr");
const std::set<std::string> allowed_intrinsics =
    words_of("fma fabs sqrt copysign floor ceil trunc rint roundeven ctlz smin smax umin umax abs fshl fshr");

// Returns the words of LLVM's text form that break a rule.
std::set<std::string> violations(const std::string& module) {
  std::set<std::string> found;
  std::istringstream lines(module);
  bool in_function = false;
  bool single_precision = false;
  for (std::string line; std::getline(lines, line);) {
    line = line.substr(0, line.find(';'));
    if (line.starts_with("@")) found.insert("global");
    if (line.starts_with("!llvm.module.flags")) found.insert("module flags");
    if (line.starts_with("attributes")) {
      for (const char* attribute : {"target-cpu", "target-features", "tune-cpu", "no-builtins", "denormal-fp-math"}) {
        if (line.find(attribute) != std::string::npos) found.insert(attribute);
      }
    }
    if (line.starts_with("declare")) {
      const std::string name = line.substr(line.find('@') + 1, line.find('(') - line.find('@') - 1);
      const std::string intrinsic = name.starts_with("llvm.") ? name.substr(5, name.find('.', 5) - 5) : "";
      if (!allowed_intrinsics.contains(intrinsic)) found.insert(name);
    }
    if (line.starts_with("define")) {
      in_function = true;
      single_precision = line.find("(float") != std::string::npos;
      line.pop_back();  // The opening brace. Any other would be a struct.
    }
    if (line == "}") in_function = false;
    if (!in_function) continue;

    std::ranges::replace_if(line, [](char c) { return std::string_view("()[],=").find(c) != std::string::npos; }, ' ');
    for (const std::string& word : words_of(line)) {
      const bool name_or_number = word.find_first_of("%@#!-0123456789") == 0;
      if (!(name_or_number || allowed_words.contains(word)) || (single_precision && word == "double"))
        found.insert(word);
    }
  }
  return found;
}

std::string library_text() {
  std::ifstream file(DEVICELIB_TEXT);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Portability, TheBitcodeIsTargetNeutral) {
  const std::string text = library_text();
  ASSERT_NE(text.find("target triple = \"unknown-unknown-unknown\""), std::string::npos);
  EXPECT_EQ(violations(text), std::set<std::string>{});
}

TEST(Portability, TheCheckSeesEachKindOfViolation) {
  const auto in_function = [](const std::string& line) { return "define float @f(float %0) {\n" + line + "\n}\n"; };
  EXPECT_EQ(violations(in_function("%1 = fadd float %0, 1.0")), std::set<std::string>{});
  for (const std::string& module : {
           in_function("%1 = frem float %0, %0"),
           in_function("%1 = fmul contract float %0, %0"),
           in_function("%1 = fadd double 1.0, 1.0"),
           in_function("%1 = add i128 1, 1"),
           in_function("%1 = trunc i32 1 to i3"),
           in_function("%1 = fneg <2 x float> %v"),
           in_function("%1 = call { float, i32 } @g()"),
           in_function("%1 = load float, ptr @table"),
           std::string("declare float @sinf(float)"),
           std::string("declare float @llvm.fmuladd.f32(float, float, float)"),
           std::string("@table = constant i32 1"),
           std::string(R"(attributes #0 = { "target-cpu"="x86-64" })"),
       }) {
    EXPECT_FALSE(violations(module).empty()) << module;
  }
}

}  // namespace
}  // namespace cilica::tests
