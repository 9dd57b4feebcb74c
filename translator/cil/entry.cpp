#include "cil/entry.h"

#include "cil/host_values.h"
#include "cil/library_advice.h"

namespace cilica::translator::cil {
namespace {

using kernel::Refusal;
using kernel::RefusalCode;

void check_signature(Translation& translation, const Method& method, const MethodSignature& signature,
                     const char* problem) {
  const bool owner_is_open =
      method.owner->arguments.empty() && method.assembly().is_generic({Table::TypeDef, method.owner->row});
  if (signature.generic_count != method.arguments.size() || owner_is_open)
    problem = "is generic, and was given no type arguments";
  if (signature.result->kind != Kind::Void) problem = "returns a value";
  if (!method.has_body()) problem = "has no IL";
  if (problem == nullptr) return;
  translation.draft().refuse({RefusalCode::KernelSignature, formatted("{0} {1}", display_name(method), problem)});
}

/// The first function of the source map, at which a refusal with no place of its own is shown.
void mark_start(Translation& translation, const Method& method) {
  translation.draft().kernel().sources.add(source_of(translation.universe(), method));
}

/// Ends the threads that lie past the range, and gives the others their index.
Value loop_index(ValueBuilder& builder, uint32_t number, const Type& type) {
  const auto range = [&](size_t member, llvm::IntegerType* of) {
    return builder.CreateLoad(of,
                              kernel::argument_at(builder, kLoopRangeOffset + member + number * of->getBitWidth() / 8));
  };
  llvm::Value* step = kernel::call(builder, kernel::Intrinsic::LoopIndex, builder.getInt32(number));
  llvm::BasicBlock* inside = builder.create_block();
  llvm::BasicBlock* outside = builder.create_block();
  builder.CreateCondBr(builder.CreateICmpULT(step, range(offsetof(LoopRange, count), builder.getInt32Ty())), inside,
                       outside);
  builder.SetInsertPoint(outside);
  builder.CreateRetVoid();
  builder.SetInsertPoint(inside);

  llvm::Type* index_type = builder.translation().register_type(type);
  llvm::Value* first = builder.CreateTrunc(range(offsetof(LoopRange, first), builder.getInt64Ty()), index_type);
  return scalar(builder.CreateNSWAdd(first, builder.CreateZExt(step, index_type)), &type);
}

}  // namespace

void emit_kernel(Translation& translation, const Method& method) {
  mark_start(translation, method);
  const MethodSignature signature = signature_of(translation.universe(), method);
  check_signature(translation, method, signature, signature.has_this ? "is not static" : nullptr);

  ValueBuilder builder(translation, *translation.draft().create_entry());
  HostValues& host = translation.host_values();
  std::vector<Value> arguments;
  std::vector<kernel::PlacedRefusal> refusals;
  uint32_t passed = 0;
  for (const auto& [index, type] : llvm::enumerate(signature.parameters)) {
    try {
      if (type->kind == Kind::ValueClass && type->name == "Cudafy.GThread") {
        arguments.push_back(builder.call_runtime("CurrentThread", {}, {}));
        continue;
      }
      Parameter source;
      source.name = parameter_name(method, index);
      source.argument = passed++;
      if (!host.can_pass(*type)) {
        throw refusal_for_missing(*type, RefusalCode::ParameterType,
                                  formatted("'{0}', of type {1},", source.name, display_name(*type)));
      }
      arguments.push_back(host.receive(builder, *type, source));
    } catch (const Refusal& refusal) {
      refusals.push_back({refusal, {}});
    }
  }
  if (!refusals.empty()) translation.draft().kernel().refuse(refusals);
  builder.call(method, arguments);
  builder.CreateRetVoid();
  translation.emit_pending();
}

void emit_loop_body(Translation& translation, const Method& method) {
  mark_start(translation, method);
  const MethodSignature signature = signature_of(translation.universe(), method);
  const Types& indices = signature.parameters;
  HostValues& host = translation.host_values();
  if (signature.has_this) host.adopt(*method.owner);
  const char* problem = nullptr;
  if (indices.empty() || indices.size() > 3 || !llvm::all_equal(indices) ||
      (indices.front()->kind != Kind::Int32 && indices.front()->kind != Kind::Int64)) {
    problem = "is the body of a loop, and so must take one to three indices, all int or all long";
  }
  if (signature.has_this && !host.is_host_object(*method.owner))
    problem = "belongs to a struct, which a delegate copies";
  check_signature(translation, method, signature, problem);
  translation.draft().make_loop(indices.size(), indices.front()->kind == Kind::Int64);

  ValueBuilder builder(translation, *translation.draft().create_entry());
  std::vector<Value> arguments;
  if (signature.has_this) {
    translation.function_for(method);
    try {
      arguments.push_back(host.receive_target(builder, *method.owner));
    } catch (const Refusal& refusal) {
      translation.draft().refuse(refusal);
    }
  }
  for (const auto& [number, type] : llvm::enumerate(indices)) arguments.push_back(loop_index(builder, number, *type));
  builder.call(method, arguments);
  builder.CreateRetVoid();
  translation.emit_pending();
}

void emit_operator(Translation& translation, const Type& delegate) {
  HostValues& host = translation.host_values();
  const Method method = host.discover_delegate(translation, delegate);
  const MethodSignature signature = signature_of(translation.universe(), method);
  ValueBuilder builder(translation, *translation.draft().create_entry());
  uint32_t passed = 0;
  const auto receive_cell = [&](const Type& type) {
    const Type& array = *translation.universe().array_of(type, 1);
    if (!type.is_value_type() || !host.can_pass(array))
      throw refusal_for_missing(type, RefusalCode::ParameterType, formatted("An operator's {0}", display_name(type)));
    Parameter source;
    source.name = passed == 0 ? "result" : "operand";
    source.argument = passed++;
    return builder.array_data(host.receive(builder, array, source).ir);
  };

  llvm::Value* result = receive_cell(*signature.result);
  std::vector<Value> arguments;
  for (const Type* type : signature.parameters) arguments.push_back(builder.load(receive_cell(*type), *type));
  if (signature.has_this) arguments.insert(arguments.begin(), host.receive_delegates_target(builder, delegate));
  builder.store(builder.call(method, arguments), result, *signature.result);
  builder.CreateRetVoid();
  translation.emit_pending();
}

}  // namespace cilica::translator::cil
