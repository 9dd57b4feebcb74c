// The syntax tree that the Python package hands over. Whatever a function names outside itself has been replaced by its
// value, so the tree is all that a kernel depends on.
//
// A node is the JSON array [kind, text, position, child...]. A position is 1024 * line + column, or 0.
//
//   program      text: any of "fastmath" and "unchecked"; function... The kernel is first
//   function     text: name; file, parameters, block. The file's text is empty for the package's own functions
//   parameter    text: name; perhaps its default
//   dtype        text: a NumPy name, or "python " and one of bool, int, uint, float and complex
//   record       text: "size alignment"; field...
//   field        text: name; dtype or record, and a node whose text is "offset length..."
//   number       text: its bits in decimal, reals as doubles and a complex as two; dtype
//
// statements.cpp and expressions.cpp list the other kinds, and entry.cpp those that describe arguments.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cilica::translator::python {

inline constexpr uint32_t kColumnsPerLine = 1024;

/// Members report a tree of the wrong shape as `malformed`.
struct Node {
  std::string kind;
  std::string text;
  uint32_t position = 0;
  std::vector<Node> children;

  const Node& operator[](size_t index) const;
  /// One of the numbers in the text, which spaces separate.
  [[nodiscard]] uint64_t number(size_t index = 0) const;
  [[nodiscard]] std::vector<std::string> words() const;

  bool operator==(const Node&) const = default;
};

Node parse_tree(std::string_view json);

/// Valid Python that cannot run in a kernel. It is reported at the place that was being translated.
struct Refused {
  std::string message;
};

}  // namespace cilica::translator::python
