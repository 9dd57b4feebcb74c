// The host's objects and delegates, as a loop body meets them. The kernel is translated for their exact types and
// methods, so each virtual call finds a constant in its object's table, and becomes direct once calls are inlined.
#include "cil/delegates.h"
#include "cil/host_values.h"
#include "cil/overrides.h"
#include "cil/type_names.h"

namespace cilica::translator::cil {
namespace {

using kernel::Refusal;
using kernel::RefusalCode;

Parameter target_of(Parameter delegate) {
  delegate.path.push_back({"Target", 0});
  return delegate;
}

std::string name_of(const Parameter& source) { return source.name.empty() ? "this" : source.name; }

/// A function that calls `method` on one particular object. It builds that object's table anew, because a table would
/// never dissolve if it led to itself, or were passed to a call whose target it holds.
template <class Known, class Path>
llvm::Function* bound_function(Known& known, const Path& key, Translation& translation, const Method& method,
                               llvm::function_ref<llvm::Value*(ValueBuilder&)> make_target) {
  const auto found = std::ranges::find(known, key, &Known::value_type::first);
  if (found != known.end()) return found->second;
  llvm::Function* function = declare_bound_call(translation, method);
  known.emplace_back(key, function);
  ValueBuilder builder(translation, *function);
  emit_bound_call(builder, method, make_target(builder));
  return function;
}

}  // namespace

const ObjectFacts& HostValues::facts_of(const Parameter& source) {
  constexpr size_t kMaxObjects = 200;
  const auto known = std::ranges::find(facts_, source.path, &decltype(facts_)::value_type::first);
  if (known != facts_.end()) return known->second;
  if (facts_.size() == kMaxObjects) {
    throw Refusal{RefusalCode::Limit,
                  formatted("it depends on the types of more than {0} captured objects", kMaxObjects)};
  }
  return facts_.emplace_back(source.path, inspect_(source.path)).second;
}

const Type* HostValues::exact_type(const Parameter& source) {
  const ObjectFacts& facts = facts_of(source);
  if (facts.type.empty()) return nullptr;
  const Type& type = *parse_type_name(universe_, facts.type);
  if (type.kind == Kind::Closure || (type.kind == Kind::Class && type.assembly != &universe_.library())) return &type;
  throw refusal_for_missing(type, RefusalCode::FieldType,
                            formatted("object '{0}', which is a {1},", name_of(source), display_name(type)));
}

bool HostValues::needs_exact_type(const Type& type) const {
  if (!inspect_ || type.kind != Kind::Class) return false;
  const Types ancestry = ancestry_of(universe_, type);
  return is_interface(type) || llvm::any_of(virtual_slots_, [&](const auto& slot) {
           return is_interface(*slot.first.owner) || llvm::is_contained(ancestry, slot.first.owner);
         });
}

HostValues::Object HostValues::object_at(const Type& declared, const Parameter& source, Types open) {
  if (!needs_exact_type(declared)) {
    if (!llvm::is_contained(open, &declared)) {
      open.push_back(&declared);
      return {&declared, source, false, std::move(open)};
    }
  } else if (facts_of(source).same_as == 0) {
    const Type* exact = exact_type(source);
    return {exact == nullptr && source.path.empty() ? &declared : exact, source, true, {}};
  }
  throw Refusal{RefusalCode::HeapObject,
                formatted("Following '{0}' from one {1} to another", source.name, display_name(declared))};
}

std::optional<HostValues::Delegate> HostValues::delegate_at(const Type& type, const Parameter& source) {
  const ObjectFacts& facts = facts_of(source);
  if (facts.type.empty()) return std::nullopt;
  const Type& owner = *parse_type_name(universe_, facts.type);
  const std::optional<Method> invoke = find_by_name(type, "Invoke");
  if (!invoke) malformed("a delegate has no Invoke");
  const MethodSignature wanted = signature_of(universe_, *invoke);

  // The tokens of the runtime's class library mean nothing in ours.
  const bool is_ours = owner.assembly == &universe_.library();
  for (const uint32_t row : owner.assembly != nullptr ? owner.assembly->tables().owned(column::kTypeMethods, owner.row)
                                                      : metadata::Rows(0, 0)) {
    Delegate found{{&owner, row, {}}, {}};
    if (found.method.name() != facts.method || (!is_ours && Token{Table::MethodDef, row}.value() != facts.method_token))
      continue;
    for (const std::string& name : facts.method_arguments)
      found.method.arguments.push_back(parse_type_name(universe_, name));
    const MethodSignature signature = signature_of(universe_, found.method);
    if (signature.result != wanted.result || signature.parameters != wanted.parameters) continue;
    if (!signature.has_this) return found;

    Parameter target = target_of(source);
    const Type* exact = exact_type(target);
    if (exact == nullptr) break;
    // A lambda is often kept in the very closure that it belongs to.
    if (const uint32_t same_as = facts_of(target).same_as; same_as != 0)
      target.path.resize(std::min<size_t>(same_as - 1, source.path.size()));
    adopt(*exact);
    found.target = Object{exact, target, true, {}};
    return found;
  }
  throw Refusal{RefusalCode::FieldType,
                formatted("delegate '{0}'", name_of(source)),
                {},
                "Make it of one lambda or method of your own, whose signature is exactly the delegate's."};
}

void HostValues::discover(Translation& translation, const Object& object, std::vector<Path>& seen) {
  if (object.type == nullptr) return;
  for (const auto& [declared, offset] : virtual_slots_) {
    const std::optional<Method> method =
        object.is_exact ? find_override(universe_, *object.type, declared) : std::nullopt;
    if (method && method->has_body()) translation.function_for(*method);
  }
  for (const Slot& slot : slots_of(*object.type)) {
    const Type& type = *slot.field.type;
    const Parameter member = member_of(object.source, slot.field);
    if (is_host_object(type)) discover(translation, object_at(type, member, object.open), seen);
    if (type.kind != Kind::Delegate || llvm::is_contained(seen, member.path)) continue;
    seen.push_back(member.path);
    if (const std::optional<Delegate> delegate = delegate_at(type, member)) {
      translation.function_for(delegate->method);
      if (delegate->target) discover(translation, *delegate->target, seen);
    }
  }
}

Value HostValues::receive_target(ValueBuilder& builder, const Type& type) {
  Parameter source;
  source.origin = Parameter::Origin::Target;
  // Code shows which fields and virtual methods are used, and those lead to more code.
  do {
    builder.translation().emit_pending();
    std::vector<Path> seen;
    discover(builder.translation(), object_at(type, source, {}), seen);
  } while (builder.translation().has_pending());
  return receive_object(builder, object_at(type, source, {}), type);
}

HostValues::Delegate HostValues::target_delegate(const Type& type) {
  Parameter source;
  source.origin = Parameter::Origin::Target;
  const std::optional<Delegate> delegate = type.kind == Kind::Delegate ? delegate_at(type, source) : std::nullopt;
  if (!delegate)
    throw UserError(UserError::Kind::NotFound, formatted("No delegate of type {0} was given.", display_name(type)));
  return *delegate;
}

Method HostValues::discover_delegate(Translation& translation, const Type& type) {
  const Delegate delegate = target_delegate(type);
  translation.function_for(delegate.method);
  while (translation.has_pending()) {
    translation.emit_pending();
    std::vector<Path> seen;
    if (delegate.target) discover(translation, *delegate.target, seen);
  }
  return delegate.method;
}

Value HostValues::receive_delegates_target(ValueBuilder& builder, const Type& type) {
  const Delegate delegate = target_delegate(type);
  return delegate.target ? receive_object(builder, *delegate.target, *delegate.method.owner) : Value{Value::Null};
}

Value HostValues::receive_object(ValueBuilder& builder, const Object& object, const Type& declared) {
  if (object.type == nullptr) return {Value::Null};
  // A lambda that a delegate's method returns can keep the object, which must then outlive that call.
  const bool is_in_entry = builder.GetInsertBlock()->getParent()->hasExternalLinkage();
  llvm::Value* table = is_in_entry ? builder.stack_slot({table_bytes_, kernel::kPointerSlotBytes, false, {}})
                                   : builder.allocate(builder.getInt64(table_bytes_));
  llvm::Value* is_present = builder.getInt32(1);
  if (object.type->kind == Kind::Class && !object.source.path.empty() && !object.is_exact) {
    Parameter presence = object.source;
    presence.role = Parameter::Role::Presence;
    is_present = receive(builder, *universe_.primitive(Kind::Bool), presence).ir;
  }
  builder.CreateStore(is_present, table);

  for (const auto& [virtual_method, offset] : virtual_slots_) {
    const std::optional<Method> method =
        object.is_exact ? find_override(universe_, *object.type, virtual_method) : std::nullopt;
    llvm::Value* function = llvm::ConstantPointerNull::get(builder.getPtrTy());
    if (method && method->has_body()) {
      Path key = object.source.path;
      key.push_back({{}, offset});
      function = bound_function(delegates_, key, builder.translation(), *method,
                                [&](ValueBuilder& inner) { return receive_object(inner, object, declared).ir; });
    }
    builder.CreateStore(function, builder.offset(table, offset));
  }
  for (const auto& [field, offset] : slots_of(*object.type)) {
    const Type& type = *field.type;
    const Parameter member = member_of(object.source, field);
    llvm::Value* slot = builder.offset(table, offset);
    if (is_plain(type)) {
      builder.CreateStore(variable(builder, type, member), slot);
    } else if (is_host_object(type)) {
      builder.store(receive_object(builder, object_at(type, member, object.open), type), slot, type);
    } else {
      builder.store(
          type.kind == Kind::Delegate ? receive_delegate(builder, type, member) : receive(builder, type, member), slot,
          type);
    }
  }
  return scalar(table, &declared);
}

Value HostValues::receive_delegate(ValueBuilder& builder, const Type& type, const Parameter& source) {
  const std::optional<Delegate> delegate = delegate_at(type, source);
  if (!delegate) return {Value::Null};
  llvm::Function* function =
      bound_function(delegates_, source.path, builder.translation(), delegate->method, [&](ValueBuilder& inner) {
        return delegate->target ? receive_object(inner, *delegate->target, *delegate->method.owner).ir : nullptr;
      });
  return make_delegate(builder, type, function, llvm::ConstantPointerNull::get(builder.getPtrTy()));
}

llvm::Value* HostValues::virtual_function(ValueBuilder& builder, Value object, const Method& method) {
  if (!inspect_) throw Refusal{RefusalCode::VirtualCall, display_name(method)};
  auto slot = llvm::find_if(virtual_slots_, [&](const auto& known) { return known.first == method; });
  if (slot == virtual_slots_.end()) {
    slot = virtual_slots_.emplace(slot, method, table_bytes_);
    table_bytes_ += kernel::kPointerSlotBytes;
  }
  llvm::Value* table = builder.to_register(object, *method.owner);
  builder.fault_if(is_null(builder, table), FaultKind::Null);
  llvm::Value* function = builder.CreateLoad(builder.getPtrTy(), builder.offset(table, slot->second));
  builder.throw_if(builder.CreateIsNull(function),
                   formatted("NotSupportedException: A kernel cannot tell which method {0} is for this object",
                             display_name(method)));
  return function;
}

}  // namespace cilica::translator::cil
