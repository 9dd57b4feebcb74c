#include "cil/type_layout.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

#include "cil/library_advice.h"
#include "kernel/limits.h"

namespace cilica::translator::cil {
namespace {

using kernel::Piece;
using kernel::Refusal;
using kernel::RefusalCode;

constexpr uint32_t kHostPointerBytes = sizeof(void*);
constexpr uint32_t kNullWordBytes = 4;
/// Above this, plain data is copied as bytes.
constexpr size_t kMaxPieces = 32;

uint32_t number_bytes(Kind kind) {
  constexpr std::array<uint32_t, static_cast<size_t>(Kind::Enum)> kBytes{
      0, 1, 2, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, kHostPointerBytes, kHostPointerBytes};
  return kBytes.at(static_cast<size_t>(kind));
}

bool is_scalar(const Field& field) { return field.type->is_number() || field.type->kind == Kind::Pointer; }

class FieldPlacer {
 public:
  FieldPlacer(Universe& universe, const Type& type)
      : universe_(universe), type_(type), tables_(type.assembly->tables()) {
    for (const uint32_t row : tables_.owned(column::kTypeFields, type.row)) {
      if ((tables_.number(column::kFieldFlags, row) & flag::kMemberStatic) != 0) continue;
      fields_.push_back(defined_field(universe, type, row));
    }
    for (const uint32_t row : tables_.find(column::kLayoutType, {Table::TypeDef, type.row})) {
      if (const uint32_t packing = tables_.number(column::kLayoutPacking, row)) packing_ = std::bit_floor(packing);
      declared_size_ = tables_.number(column::kLayoutSize, row);
    }
  }

  TypeLayout place() {
    const uint32_t kind = tables_.number(column::kTypeFlags, type_.row) & flag::kTypeLayoutMask;
    if (type_.kind == Kind::ValueClass) {
      add_piece_layout(kernel::scalar_layout(Piece::Integer, kNullWordBytes), 0);
    }
    if (kind == flag::kTypeExplicit) {
      place_explicitly();
    } else if (kind != flag::kTypeSequential && type_.kind == Kind::Struct &&
               universe_.options().runtime == Runtime::DotNet) {
      place_as_dotnet_chooses();
    } else {
      place_in_order();
    }

    if (type_.name == "System.Int128" || type_.name == "System.UInt128") layout_.alignment = 2 * kHostPointerBytes;
    const uint64_t size = repeat_inline_array(padded_size(kind == flag::kTypeExplicit));
    layout_.field_alignment = layout_.alignment;
    layout_.alignment = std::min(layout_.alignment, 8U);
    check_size(size);
    layout_.size = static_cast<uint32_t>(size);
    if (layout_.is_plain &&
        (kind == flag::kTypeExplicit || declared_size_ > end_ || layout_.pieces.size() > kMaxPieces)) {
      layout_.pieces = {{Piece::Bytes, 0, layout_.size}};
    }
    return std::move(layout_);
  }

 private:
  const TypeLayout& layout_of(const Field& field) { return cil::layout_of(universe_, *field.type); }

  uint32_t alignment_of(const Field& field) {
    return std::min(std::max(layout_of(field).alignment, layout_of(field).field_alignment), packing_);
  }

  [[nodiscard]] uint64_t padded_size(bool is_explicit) const {
    const bool is_mono = universe_.options().runtime == Runtime::Mono;
    // Compilers declare a size of 1 for an empty struct, unless it has a `StructLayout`: Mono then gives it no room.
    const uint64_t size = std::max<uint64_t>({end_, declared_size_, is_mono && type_.kind == Kind::Struct ? 0U : 1U});
    // A declared size is taken as it is, even where that misaligns the elements of an array.
    if (declared_size_ != 0 && (!is_mono || is_explicit)) return size;
    return llvm::alignTo(size, layout_.alignment);
  }

  void check_size(uint64_t size) const {
    if (size <= kernel::kMaxFrameBytes) return;
    throw Refusal{RefusalCode::Limit,
                  formatted("the struct {0} is larger than {1:N} bytes", display_name(type_), kernel::kMaxFrameBytes)};
  }

  void add_piece_layout(const kernel::Layout& part, uint64_t offset) {
    end_ = std::max(end_, offset + part.size);
    check_size(end_);
    layout_.alignment = std::max(layout_.alignment, std::min(part.alignment, packing_));
    layout_.is_plain = layout_.is_plain && part.is_plain;
    for (const Piece& piece : part.pieces) {
      layout_.pieces.push_back({piece.kind, static_cast<uint32_t>(offset + piece.offset), piece.size});
    }
  }

  void add(const Field& field, uint64_t offset) {
    add_piece_layout(layout_of(field), offset);
    layout_.alignment = std::max(layout_.alignment, alignment_of(field));
    layout_.fields.push_back({field.row, static_cast<uint32_t>(offset)});
  }

  void place_in_order() {
    for (const Field& field : fields_) add(field, llvm::alignTo(end_, alignment_of(field)));
  }

  void place_explicitly() {
    for (const Field& field : fields_) {
      const metadata::Rows rows = tables_.find(column::kFieldOffsetField, {Table::Field, field.row});
      if (rows.empty()) malformed("a field of an explicit struct has no offset");
      add(field, tables_.number(column::kFieldOffset, rows.front()));
    }
  }

  /// `LayoutKind.Auto`, which tuples have: numbers from the largest down, then structs. Mono keeps the written order.
  void place_as_dotnet_chooses() {
    std::ranges::stable_sort(fields_, std::greater(),
                             [&](const Field& field) { return is_scalar(field) ? layout_of(field).size : 0; });
    packing_ = UINT32_MAX;
    declared_size_ = 0;
    place_in_order();
    if (end_ <= kHostPointerBytes) {
      layout_.alignment = std::bit_ceil(static_cast<uint32_t>(end_));
    } else if (is_scalar(fields_.front())) {
      // Any number among the fields asks for a whole machine word: (int, int, int) takes 16 bytes.
      layout_.alignment = std::max(layout_.alignment, kHostPointerBytes);
    }
  }

  uint64_t repeat_inline_array(uint64_t element_size) {
    const auto arguments =
        type_.assembly->attribute({Table::TypeDef, type_.row}, "System.Runtime.CompilerServices.InlineArrayAttribute");
    if (!arguments) return element_size;
    const uint64_t count = std::max(metadata::ByteReader(*arguments).u32(), 1U);
    check_size(count * element_size);
    const TypeLayout element = layout_;
    for (uint64_t i = 1; i < count; ++i) add_piece_layout(element, i * element_size);
    return count * element_size;
  }

  Universe& universe_;
  const Type& type_;
  const metadata::Metadata& tables_;
  std::vector<Field> fields_;
  TypeLayout layout_;
  uint32_t packing_ = UINT32_MAX;
  uint32_t declared_size_ = 0;
  uint64_t end_ = 0;
};

TypeLayout compute_layout(Universe& universe, const Type& type) {
  const Universe::Nesting nesting(universe);
  if (type.is_number()) {
    return {kernel::scalar_layout(type.is_real() ? Piece::Real : Piece::Integer, number_bytes(type.underlying())), {}};
  }
  switch (type.kind) {
    case Kind::Pointer:
    case Kind::Reference:
    case Kind::Closure:
    case Kind::Exception:
    case Kind::Class:
      return {kernel::scalar_layout(Piece::Pointer, kernel::kPointerSlotBytes), {}};
    case Kind::Array:
      if (type.rank() > 3) throw Refusal{RefusalCode::Type, display_name(type), display_name(type)};
      return {kernel::array_layout(type.rank()), {}};
    case Kind::Delegate:
      return {{kDelegateTargetOffset + kernel::kPointerSlotBytes,
               kernel::kPointerSlotBytes,
               false,
               {{Piece::Integer, 0, kNullWordBytes},
                {Piece::Pointer, kDelegateFunctionOffset, kernel::kPointerSlotBytes},
                {Piece::Pointer, kDelegateTargetOffset, kernel::kPointerSlotBytes}}},
              {}};
    case Kind::Struct:
      return FieldPlacer(universe, type).place();
    case Kind::ValueClass: {
      TypeLayout layout = FieldPlacer(universe, type).place();
      layout.is_plain = false;
      return layout;
    }
    case Kind::Missing:
      throw refusal_for_missing(type, RefusalCode::Type, display_name(type));
    default:
      malformed(formatted("a value has the type {0}", display_name(type)));
  }
}

}  // namespace

const TypeLayout& layout_of(Universe& universe, const Type& type) {
  if (!type.layout) type.layout = compute_layout(universe, type);
  return *type.layout;
}

TypeLayout closure_layout(Universe& universe, const Type& closure) { return FieldPlacer(universe, closure).place(); }

uint32_t offset_of(Universe& universe, const Field& field) {
  const Type& owner = *field.owner;
  if (field.row == 0) throw refusal_for_missing(owner, RefusalCode::LibraryMember, display_name(field));
  if (owner.is_number()) return 0;
  if (owner.kind == Kind::Class || owner.kind == Kind::Exception) {
    throw Refusal{RefusalCode::HeapObject, formatted("The field {0} of a class", display_name(field)), owner.name};
  }
  const auto find = [&](const TypeLayout& layout) {
    const auto slot = std::ranges::find(layout.fields, field.row, &FieldSlot::row);
    if (slot == layout.fields.end()) malformed("a static field is used as an instance field");
    return slot->offset;
  };
  return owner.kind == Kind::Closure ? find(closure_layout(universe, owner)) : find(layout_of(universe, owner));
}

/// Compilers give such a field an empty struct of the data's size, which may be far above our limit for structs.
uint32_t data_bytes(Universe& universe, const Field& field) {
  const Type& type = *field.type;
  if (type.kind == Kind::Struct) {
    const metadata::Metadata& tables = type.assembly->tables();
    const metadata::Rows rows = tables.find(column::kLayoutType, {Table::TypeDef, type.row});
    if (!rows.empty()) return tables.number(column::kLayoutSize, rows.front());
  }
  return layout_of(universe, type).size;
}

Refusal refusal_for_missing(const Type& owner, RefusalCode code, const std::string& subject) {
  if (!owner.missing_assembly.empty()) {
    return {RefusalCode::MissingAssembly,
            formatted("{0} from the assembly {1}", display_name(owner), owner.missing_assembly), owner.name};
  }
  if (const char* advice = advice_instead_of(owner.name)) return {code, subject, advice, advice};
  return {code, subject, code == RefusalCode::Type ? subject : ""};
}

}  // namespace cilica::translator::cil
