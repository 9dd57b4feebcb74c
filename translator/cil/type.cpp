#include "cil/type.h"

#include <llvm/ADT/StringRef.h>

#include <array>

namespace cilica::translator::cil {
namespace {

// Nested generic arguments can make a name grow exponentially.
constexpr size_t kMaxNameBytes = 2000;

constexpr std::array kKeywords{"void", "bool", "char",  "sbyte", "byte",   "short", "ushort", "int",
                               "uint", "long", "ulong", "float", "double", "nint",  "nuint"};

std::string brackets(const Type& array) { return "[" + std::string(array.rank() - 1, ',') + "]"; }

void append_display_name(const Type& type, std::string& text) {
  if (text.size() > kMaxNameBytes) return;
  if (static_cast<size_t>(type.kind) < kKeywords.size()) {
    text += kKeywords.at(static_cast<size_t>(type.kind));
  } else if (type.kind == Kind::TypeParameter || type.kind == Kind::MethodParameter) {
    text += 'T';
  } else if (type.name.empty()) {
    if (type.kind == Kind::Reference) text += "ref ";
    append_display_name(*type.element, text);
    if (type.kind != Kind::Reference) text += type.kind == Kind::Array ? brackets(type) : "*";
  } else if (type.name == "System.String" || type.name == "System.Object") {
    text += llvm::StringRef(type.name).split('.').second.lower();
  } else {
    llvm::StringRef rest(type.name);
    rest = rest.substr(rest.split('+').first.rfind('.') + 1);
    for (const char* separator = ""; !rest.empty(); separator = ".") {
      const auto [outer, inner] = rest.split('+');
      text.append(separator).append(outer.split('`').first);
      rest = inner;
    }
    for (const Type* const& argument : type.arguments) {
      text += &argument == type.arguments.data() ? "<" : ", ";
      append_display_name(*argument, text);
    }
    if (!type.arguments.empty()) text += '>';
  }
}

void append_reflection_name(const Type& type, std::string& text) {
  if (text.size() > kMaxNameBytes) return;
  std::string suffix;
  const Type* named = &type;
  for (; named->name.empty() && named->element != nullptr; named = named->element) {
    suffix.insert(0, named->kind == Kind::Array ? brackets(*named) : "*");
  }
  for (const char c : named->name) {
    if (llvm::StringRef(",&*[]\\").contains(c)) text += '\\';
    text += c;
  }
  for (const Type* const& argument : named->arguments) {
    text += &argument == named->arguments.data() ? "[[" : ",[";
    append_reflection_name(*argument, text);
    text += ']';
  }
  if (!named->arguments.empty()) text += ']';
  text += suffix;
  // Our library stands for whichever assembly holds the type on the host.
  if (named->assembly != nullptr && named->assembly->name() != "Cilica.Corelib")
    text.append(", ").append(named->assembly->name());
}

}  // namespace

bool Type::is_signed() const {
  const Kind number = underlying();
  return number == Kind::Int8 || number == Kind::Int16 || number == Kind::Int32 || number == Kind::Int64 ||
         number == Kind::NativeInt || is_real();
}

std::string display_name(const Type& type) {
  std::string text;
  append_display_name(type, text);
  return text;
}

std::string reflection_name(const Type& type) {
  std::string text;
  append_reflection_name(type, text);
  return text;
}

}  // namespace cilica::translator::cil
