#include "cil/overrides.h"

#include "kernel/limits.h"

namespace cilica::translator::cil {
namespace {

bool has_flags(const Method& method, uint32_t flags) { return (method.flags() & flags) == flags; }

/// The virtual method of this very class that has the name and the signature of `wanted`.
std::optional<Method> find_namesake(Universe& universe, const Type& type, const Method& wanted) {
  const auto open_signature = [&](const Method& method) {
    return signature_of(universe, {method.owner, method.row, {}});
  };
  for (const uint32_t row : type.assembly->tables().owned(column::kTypeMethods, type.row)) {
    Method method{&type, row, wanted.arguments};
    if (has_flags(method, flag::kMethodVirtual) && method.name() == wanted.name() &&
        open_signature(method) == open_signature(wanted)) {
      return method;
    }
  }
  return std::nullopt;
}

/// ECMA-335 II.10.3: from the declaring class down, each class may override by name or explicitly, or start a new slot.
Method override_in_class(Universe& universe, const Types& ancestry, const Method& declared) {
  constexpr uint32_t kNewSlot = 0x100;
  Method latest = declared;
  // Those whose override is one of `declared` too. Only the last can still be overridden by name.
  std::vector<Method> slot{declared};
  bool is_hidden = false;
  for (auto type = std::make_reverse_iterator(llvm::find(ancestry, declared.owner)); type != ancestry.rend(); ++type) {
    std::optional<Method> found;
    for (const Method& earlier : slot) {
      if (!found) found = find_explicit_override(universe, **type, reference_to(universe, earlier));
    }
    if (found) {
      is_hidden = false;
    } else if (!is_hidden) {
      found = find_namesake(universe, **type, latest);
      is_hidden = found && has_flags(*found, kNewSlot);
    }
    if (found && !is_hidden) slot.push_back(latest = *found);
  }
  return latest;
}

/// ECMA-335 II.12.2: the last class that lists the interface chooses the method, from its own or its bases'.
std::optional<Method> override_of_interface(Universe& universe, const Types& ancestry, const Method& declared) {
  const MethodReference reference = reference_to(universe, declared);
  const auto lists = [&](const Type* type) {
    return llvm::is_contained(interfaces_of(universe, *type), declared.owner);
  };
  const auto lister = llvm::find_if(ancestry, lists);
  if (lister == ancestry.end()) return std::nullopt;
  for (const Type* type : llvm::make_range(lister, ancestry.end())) {
    std::optional<Method> method = find_explicit_override(universe, *type, reference);
    if (!method) {
      method = find_namesake(universe, *type, declared);
      if (method && (method->flags() & flag::kMemberAccessMask) != flag::kMemberPublic) method.reset();
    }
    if (method) return override_in_class(universe, ancestry, *method);
  }
  // Two classes' interfaces could each have a default, and choosing between those is left to the runtime.
  std::optional<Method> chosen;
  for (const Type* type : ancestry) {
    const std::optional<Method> method = lists(type) ? find_default(universe, *type, reference) : std::nullopt;
    if (!method || (chosen && method->owner == declared.owner)) continue;
    if (chosen && chosen->owner != declared.owner && chosen != method) return std::nullopt;
    chosen = method;
  }
  return chosen;
}

}  // namespace

bool is_interface(const Type& type) {
  return type.kind == Kind::Class &&
         (type.assembly->tables().number(column::kTypeFlags, type.row) & flag::kTypeInterface) != 0;
}

Types ancestry_of(Universe& universe, const Type& type) {
  Types ancestry{&type};
  while (ancestry.back()->kind == Kind::Class) {
    const Type& last = *ancestry.back();
    const Token token = last.assembly->tables().token(column::kTypeBase, last.row);
    const Type* base = token ? universe.resolve_type(*last.assembly, token, {last.arguments, {}}) : nullptr;
    if (base == nullptr || base->kind != Kind::Class) break;
    if (ancestry.size() == 4 * kernel::kMaxTypeDepth) malformed("its classes derive from themselves");
    ancestry.push_back(base);
  }
  return ancestry;
}

std::optional<Method> find_override(Universe& universe, const Type& type, const Method& declared) {
  const Types ancestry = ancestry_of(universe, type);
  if (is_interface(*declared.owner)) return override_of_interface(universe, ancestry, declared);
  if (!llvm::is_contained(ancestry, declared.owner)) return std::nullopt;
  return override_in_class(universe, ancestry, declared);
}

}  // namespace cilica::translator::cil
