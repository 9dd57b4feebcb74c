#include "cil/kernel_lookup.h"

#include <llvm/ADT/StringExtras.h>

#include "cil/type_names.h"
#include "kernel/refusal.h"

namespace cilica::translator::cil {
namespace {

std::string dotted(std::string name) {
  std::ranges::replace(name, '+', '.');
  return name;
}

bool could_be_kernel(Universe& universe, const Method& method) {
  const MethodSignature signature = signature_of(universe, method);
  return !signature.has_this && signature.result->kind == Kind::Void && has_source_name(method);
}

std::string list_of(const std::vector<Method>& methods) {
  constexpr size_t kMaxListed = 20;
  std::vector<std::string> names;
  for (const Method& method : llvm::ArrayRef(methods).take_front(kMaxListed)) names.push_back(full_name(method));
  if (methods.size() > kMaxListed) names.push_back(formatted("and {0} more", methods.size() - kMaxListed));
  return llvm::join(names, ", ");
}

/// All that have the right shape, those marked `[Cudafy]` first.
std::vector<Method> likely_kernels(Universe& universe) {
  const Assembly& assembly = universe.main_assembly();
  std::vector<Method> marked;
  std::vector<Method> unmarked;
  for (const uint32_t row : assembly.tables().rows(Table::MethodDef)) {
    if ((assembly.tables().number(column::kMethodFlags, row) & flag::kMemberStatic) == 0) continue;
    const Method method = method_at(universe, row);
    if (!could_be_kernel(universe, method)) continue;
    (assembly.attribute({Table::MethodDef, row}, "Cudafy.CudafyAttribute") ? marked : unmarked).push_back(method);
  }
  marked.insert(marked.end(), unmarked.begin(), unmarked.end());
  return marked;
}

}  // namespace

Method method_at(Universe& universe, uint32_t row) {
  const Assembly& assembly = universe.main_assembly();
  return {universe.defined_type(assembly, assembly.tables().owner(column::kTypeMethods, row)), row, {}};
}

std::string full_name(const Method& method) { return formatted("{0}.{1}", dotted(method.owner->name), method.name()); }

bool has_source_name(const Method& method) {
  return !method.name().starts_with('.') && full_name(method).find_first_of("<$@") == std::string::npos;
}

bool is_generic(const Method& method) {
  return method.assembly().is_generic({Table::MethodDef, method.row}) ||
         method.assembly().is_generic({Table::TypeDef, method.owner->row});
}

std::string declaration_of(Universe& universe, const Method& method) {
  try {
    const MethodSignature signature = signature_of(universe, method);
    std::vector<std::string> parameters;
    for (const auto& [index, type] : llvm::enumerate(signature.parameters)) {
      parameters.push_back(formatted("{0} {1}", display_name(*type), parameter_name(method, index)));
    }
    return formatted("{0} {1}({2})", display_name(*signature.result), method.name(), llvm::join(parameters, ", "));
  } catch (const kernel::Refusal&) {
    return formatted("{0}(...)", method.name());
  }
}

Method find_kernel(Universe& universe, std::string_view name) {
  size_t overload = 0;
  const auto [plain_name, number] = llvm::StringRef(name).split('#');
  const bool is_numbered = !number.getAsInteger(10, overload) && overload != 0;
  const Assembly& assembly = universe.main_assembly();
  const std::string wanted = "." + dotted(std::string(is_numbered ? std::string_view(plain_name) : name));
  const std::string_view method_name = std::string_view(wanted).substr(wanted.rfind('.') + 1);
  std::vector<Method> matches;
  for (const uint32_t row : assembly.tables().rows(Table::MethodDef)) {
    if (assembly.tables().string(column::kMethodName, row) != method_name) continue;
    const Method method = method_at(universe, row);
    const std::string candidate = "." + full_name(method);
    if (candidate.ends_with(wanted)) matches.push_back(method);
  }
  const auto keep_if_any = [&](const auto& is_better) {
    if (std::ranges::any_of(matches, is_better)) std::erase_if(matches, std::not_fn(is_better));
  };
  keep_if_any([&](const Method& method) { return "." + full_name(method) == wanted; });
  if (is_numbered) {
    std::erase_if(matches, [](const Method& method) { return (method.flags() & flag::kMemberStatic) == 0; });
    if (overload > matches.size()) matches.clear();
    const auto is_overload = [&](const Method& method) { return method.owner == matches.front().owner; };
    if (!matches.empty() && llvm::all_of(matches, is_overload)) return matches[overload - 1];
  }
  keep_if_any([&](const Method& method) { return could_be_kernel(universe, method); });
  if (matches.size() == 1) return matches.front();

  if (!matches.empty()) {
    throw UserError(
        UserError::Kind::NotFound,
        formatted(
            "The name '{0}' fits several methods of {1}: {2}. Add the type's name, or '#2' for the second overload.",
            name, assembly.name(), list_of(matches)));
  }
  const std::vector<Method> others = likely_kernels(universe);
  throw UserError(UserError::Kind::NotFound,
                  formatted("The assembly {0} has no kernel named '{1}'. {2}.", assembly.name(), name,
                            others.empty() ? "It has no static void method" : "It has " + list_of(others)));
}

Method find_kernel(Universe& universe, const MethodChoice& choice) {
  const Token token = Token::from(choice.token);
  const Assembly& assembly = universe.main_assembly();
  if (token.table != Table::MethodDef || !token || token.row > assembly.tables().row_count(Table::MethodDef)) {
    throw UserError(UserError::Kind::NotFound,
                    formatted("The assembly {0} has no method with the token {1:x8}.", assembly.name(), token.value()));
  }
  Method method = method_at(universe, token.row);
  const auto parse = [&](const std::vector<std::string>& names) {
    Types types;
    for (const std::string& name : names) types.push_back(parse_type_name(universe, name));
    return types;
  };
  const size_t expected =
      assembly.tables().find(column::kGenericParameterOwner, {Table::TypeDef, method.owner->row}).size();
  if (!choice.type_arguments.empty() && choice.type_arguments.size() != expected) {
    throw UserError(UserError::Kind::NotFound,
                    formatted("{0} takes {1} type arguments, but was given {2}.", display_name(*method.owner), expected,
                              choice.type_arguments.size()));
  }
  if (!choice.type_arguments.empty()) method.owner = universe.instantiate(*method.owner, parse(choice.type_arguments));
  method.arguments = parse(choice.method_arguments);
  return method;
}

}  // namespace cilica::translator::cil
