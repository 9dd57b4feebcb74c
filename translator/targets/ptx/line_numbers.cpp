#include "targets/ptx/line_numbers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

#include <map>

namespace cilica::translator::targets {
namespace {

/// PTX is ASCII, and its strings have no escape for a quote. Profilers let the user point out a file that is not found.
std::string as_ptx_text(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::ranges::replace_if(path, [](char c) { return !llvm::isPrint(c) || c == '"'; }, '_');
  return path;
}

struct Lines {
  std::map<kernel::Frame, SourceLine> of_frames;
  llvm::DenseMap<const llvm::Instruction*, const SourceLine*> of_instructions;
};

Lines find_lines(llvm::Module& module, const kernel::SourceMap& sources) {
  Lines lines;
  for (llvm::Function& function : module) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const kernel::CallChain chain = sources.chain_of(instruction);
      if (chain.empty()) continue;
      const auto [known, is_new] = lines.of_frames.try_emplace(chain.front());
      if (is_new) known->second = sources.line(chain.front());
      if (known->second.line != 0) lines.of_instructions[&instruction] = &known->second;
    }
  }
  return lines;
}

}  // namespace

std::string list_line_numbers(llvm::Module& module, const kernel::SourceMap& sources) {
  std::string text;
  llvm::raw_string_ostream out(text);
  const Lines lines = find_lines(module, sources);
  for (const auto& [frame, at] : lines.of_frames) out << at.file << ':' << at.line << ':' << at.column << '\n';
  return text;
}

void attach_line_numbers(llvm::Module& module, const kernel::SourceMap& sources) {
  const auto [lines, places] = find_lines(module, sources);
  llvm::StripDebugInfo(module);
  const auto first = std::ranges::find_if(lines, [](const auto& each) { return each.second.line != 0; });
  if (first == lines.end()) return;

  llvm::DIBuilder builder(module);
  const auto file_of = [&](const SourceLine& at) {
    return builder.createFile(at.file.empty() ? "unnamed" : as_ptx_text(at.file), "");
  };
  llvm::DIFile* main_file = file_of(first->second);
  builder.createCompileUnit(llvm::dwarf::DW_LANG_C99, main_file, "", true, "", 0, "",
                            llvm::DICompileUnit::DebugDirectivesOnly);
  for (llvm::Function& function : module) {
    const auto has_place = [&](const llvm::Instruction& instruction) { return places.contains(&instruction); };
    if (llvm::none_of(llvm::instructions(function), has_place)) continue;
    llvm::DISubprogram* scope =
        builder.createFunction(main_file, "", "", main_file, 0, builder.createSubroutineType({}), 0,
                               llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
    function.setSubprogram(scope);
    llvm::DenseMap<const SourceLine*, llvm::DILocation*> locations{
        {nullptr, llvm::DILocation::get(module.getContext(), 0, 0, scope)}};
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      const SourceLine* at = places.lookup(&instruction);
      llvm::DILocation*& location = locations[at];
      if (location == nullptr) {
        location = llvm::DILocation::get(module.getContext(), at->line, at->column,
                                         builder.createLexicalBlockFile(scope, file_of(*at)));
      }
      instruction.setDebugLoc(location);
    }
  }
  builder.finalize();
}

}  // namespace cilica::translator::targets
