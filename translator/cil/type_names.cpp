#include "cil/type_names.h"

namespace cilica::translator::cil {
namespace {

class NameParser {
 public:
  NameParser(Universe& universe, std::string_view name) : universe_(universe), whole_(name), rest_(name) {}

  const Type* parse() {
    const Type* type = qualified();
    if (!rest_.empty()) fail();
    return type;
  }

 private:
  const Type* qualified() {
    const Universe::Nesting nesting(universe_);
    std::vector<std::string> nested{identifier()};
    while (rest_.consume_front("+")) nested.push_back(identifier());
    Types arguments;
    if (rest_.starts_with("[[")) {
      for (rest_ = rest_.drop_front(); !rest_.consume_front("]"); rest_.consume_front(",")) {
        expect("[");
        arguments.push_back(qualified());
        expect("]");
      }
    }
    std::vector<uint32_t> ranks;
    while (rest_.consume_front("[")) {
      ranks.push_back(1);
      while (rest_.consume_front(",")) ++ranks.back();
      expect("]");
    }
    const std::string assembly = rest_.consume_front(", ") ? identifier() : "mscorlib";
    rest_ = rest_.drop_until([](char c) { return c == ']'; });

    const size_t dot = nested.front().rfind('.');
    const Type* type = universe_.find_type(assembly, nested.front().substr(0, dot == std::string::npos ? 0 : dot),
                                           nested.front().substr(dot + 1));
    for (const std::string& name : llvm::drop_begin(nested)) type = universe_.nested_type(*type, "", name);
    if (!arguments.empty()) type = universe_.instantiate(*type, std::move(arguments));
    for (const uint32_t rank : ranks) type = universe_.array_of(*type, rank);
    return type;
  }

  std::string identifier() {
    std::string text;
    while (!rest_.empty() && !llvm::StringRef("+,[]*&").contains(rest_.front())) {
      if (rest_.size() > 1) rest_.consume_front("\\");
      text += rest_.front();
      rest_ = rest_.drop_front();
    }
    if (text.empty()) fail();
    return text;
  }

  void expect(llvm::StringRef token) {
    if (!rest_.consume_front(token)) fail();
  }

  [[noreturn]] void fail() const {
    throw UserError(UserError::Kind::NotFound,
                    formatted("'{0}' is not the assembly-qualified name of a type that a kernel can use.", whole_));
  }

  Universe& universe_;
  std::string_view whole_;
  llvm::StringRef rest_;
};

}  // namespace

const Type* parse_type_name(Universe& universe, std::string_view name) { return NameParser(universe, name).parse(); }

}  // namespace cilica::translator::cil
