#include "cil/translation.h"

#include "cil/host_values.h"
#include "cil/method_emitter.h"
#include "cil/type_layout.h"

namespace cilica::translator::cil {

kernel::SourceFunction source_of(const Universe& universe, const Method& method) {
  if (&method.assembly() == &universe.library()) return {{}, nullptr};
  return {display_name(method), [source = method.assembly().source(), row = method.row](uint32_t offset) {
            return source->line(row, offset);
          }};
}

Translation::Translation(Universe& universe, kernel::Draft& draft, ObjectInspector inspector)
    : universe_(universe), draft_(draft), host_values_(std::make_unique<HostValues>(universe, std::move(inspector))) {}

Translation::~Translation() = default;

llvm::Function* Translation::function_for(const Method& method) {
  if (const auto known = functions_.find(method); known != functions_.end()) return known->second;
  if (!method.has_body()) throw kernel::Refusal{kernel::RefusalCode::NoBody, display_name(method)};
  // Its IL is only a placeholder, so translating that would give a wrong result.
  if (method.assembly().attribute({Table::MethodDef, method.row}, "Cudafy.CudafyDummyAttribute")) {
    throw kernel::Refusal{kernel::RefusalCode::NoBody, "The code behind the [CudafyDummy] " + display_name(method)};
  }
  llvm::FunctionType* type = function_type(*signature_of(universe_, method).result, argument_types(method));
  llvm::Function* function = draft_.create_function(type, source_of(universe_, method));
  functions_.emplace(method, function);
  pending_.emplace_back(method, function);
  return function;
}

void Translation::emit_pending() {
  while (!pending_.empty()) {
    const auto [method, function] = std::move(pending_.back());
    pending_.pop_back();
    MethodEmitter(*this, method, *function).emit();
  }
}

Types Translation::argument_types(const Method& method) {
  MethodSignature signature = signature_of(universe_, method);
  if (signature.has_this) {
    const Type& owner = *method.owner;
    const bool is_by_reference = owner.is_value_type() || (owner.lives_in_memory() && method.name() == ".ctor");
    signature.parameters.insert(signature.parameters.begin(), is_by_reference ? universe_.reference_to(owner) : &owner);
  }
  return signature.parameters;
}

llvm::ArrayRef<kernel::Piece> Translation::passed_pieces(const Type& type) {
  constexpr size_t kMaxPassedPieces = 32;
  if (!type.is_returned_in_memory()) return {};
  const std::vector<kernel::Piece>& pieces = layout_of(universe_, type).pieces;
  const bool has_bytes = llvm::any_of(pieces, [](const auto& piece) { return piece.kind == kernel::Piece::Bytes; });
  if (has_bytes || pieces.size() > kMaxPassedPieces) return {};
  return pieces;
}

llvm::FunctionType* Translation::function_type(const Type& result, llvm::ArrayRef<const Type*> arguments) {
  llvm::SmallVector<llvm::Type*> parameters;
  if (result.is_returned_in_memory()) {
    layout_of(universe_, result);
    parameters.push_back(llvm::PointerType::getUnqual(draft_.module().getContext()));
  }
  for (const Type* argument : arguments) {
    const auto pieces = passed_pieces(*argument);
    for (const kernel::Piece& piece : pieces)
      parameters.push_back(kernel::type_of(draft_.module().getContext(), piece));
    if (pieces.empty()) parameters.push_back(register_type(*argument));
  }
  const bool returns_nothing = result.kind == Kind::Void || result.is_returned_in_memory();
  return llvm::FunctionType::get(
      returns_nothing ? llvm::Type::getVoidTy(draft_.module().getContext()) : register_type(result), parameters, false);
}

llvm::Type* Translation::register_type(const Type& type) {
  llvm::LLVMContext& context = draft_.module().getContext();
  const TypeLayout& layout = layout_of(universe_, type);
  if (type.kind == Kind::Array) return kernel::array_type(context, type.rank());
  return type.is_number() ? kernel::type_of(context, layout.pieces.front()) : llvm::PointerType::getUnqual(context);
}

uint32_t Translation::type_id(const Type& type) {
  // The number types have fixed ids, which our library knows as `TypeCodes`.
  if (type.kind < Kind::Enum && type.kind != Kind::Void) return static_cast<uint32_t>(type.kind);
  constexpr uint32_t kFirstFreeId = 32;
  return type_ids_.emplace(&type, kFirstFreeId + type_ids_.size()).first->second;
}

}  // namespace cilica::translator::cil
