#include "python/syntax.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include "support/errors.h"

namespace cilica::translator::python {
namespace {

/// Both LLVM's parser and our translation recurse.
void check_depth(std::string_view json) {
  constexpr int kMaxDepth = 500;
  int depth = 0;
  bool is_in_string = false;
  for (size_t at = 0; at < json.size(); ++at) {
    const char letter = json[at];
    if (letter == '"') is_in_string = !is_in_string;
    if (is_in_string && letter == '\\') ++at;
    if (is_in_string) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > kMaxDepth) {
      throw UserError(UserError::Kind::Refused,
                      formatted("The kernel's code nests more than {0} deep. Split it into helpers.", kMaxDepth));
    }
  }
}

Node to_node(const llvm::json::Value& value) {
  const llvm::json::Array* parts = value.getAsArray();
  if (parts == nullptr || parts->size() < 3) malformed("a node is not an array of three or more");
  const auto kind = (*parts)[0].getAsString();
  const auto text = (*parts)[1].getAsString();
  const auto position = (*parts)[2].getAsInteger();
  if (!kind || !text || !position || *position < 0 || *position >= UINT32_MAX)
    malformed("a node does not start with a kind, a text and a position");
  Node node{kind->str(), text->str(), static_cast<uint32_t>(*position), {}};
  for (const llvm::json::Value& child : llvm::drop_begin(*parts, 3)) node.children.push_back(to_node(child));
  return node;
}

}  // namespace

const Node& Node::operator[](size_t index) const {
  if (index >= children.size()) malformed(formatted("a '{0}' node lacks a child", kind));
  return children[index];
}

std::vector<std::string> Node::words() const {
  llvm::SmallVector<llvm::StringRef> all;
  llvm::SplitString(text, all, " ");
  return {all.begin(), all.end()};
}

uint64_t Node::number(size_t index) const {
  const std::vector<std::string> all = words();
  uint64_t value = 0;
  if (index >= all.size() || !llvm::to_integer(all[index], value, 10))
    malformed(formatted("a '{0}' node lacks a number", kind));
  return value;
}

Node parse_tree(std::string_view json) {
  check_depth(json);
  llvm::Expected<llvm::json::Value> parsed = llvm::json::parse(json);
  if (!parsed) malformed(llvm::toString(parsed.takeError()));
  return to_node(*parsed);
}

}  // namespace cilica::translator::python
