#include "recording/portable_value.h"

#include <llvm/ADT/StringExtras.h>

#include "cil/type_layout.h"
#include "cil/type_names.h"

namespace cilica::translator::recording {
namespace {

using cil::Kind;
using cil::Type;
using metadata::Table;
namespace column = metadata::column;

/// Bytes that lie together both on the host and in the file. Only a native integer is wider in the file.
struct Run {
  uint32_t offset;
  uint32_t size;
  uint32_t portable_size;
  bool is_signed;
};

/// Its author fixed the place of every byte, and some may belong to no field, as in a fixed buffer.
bool has_fixed_layout(const Type& type) {
  const metadata::Metadata& tables = type.assembly->tables();
  const metadata::Rows sizes = tables.find(column::kLayoutType, {Table::TypeDef, type.row});
  return (tables.number(column::kTypeFlags, type.row) & cil::flag::kTypeLayoutMask) == cil::flag::kTypeExplicit ||
         (!sizes.empty() && tables.number(column::kLayoutSize, sizes.front()) != 0);
}

void add_runs(cil::Universe& universe, const Type& type, uint32_t offset, std::vector<Run>& runs) {
  const cil::TypeLayout& layout = cil::layout_of(universe, type);
  if (type.is_number() || has_fixed_layout(type)) {
    const bool is_native = type.underlying() == Kind::NativeInt || type.underlying() == Kind::NativeUInt;
    runs.push_back({offset, layout.size, is_native ? 8 : layout.size, type.is_signed()});
    return;
  }
  const bool is_repeated =
      type.assembly->attribute({Table::TypeDef, type.row}, "System.Runtime.CompilerServices.InlineArrayAttribute")
          .has_value();
  std::vector<cil::FieldSlot> slots = layout.fields;
  std::ranges::sort(slots, {}, &cil::FieldSlot::row);
  for (const cil::FieldSlot& slot : slots) {
    const Type& member = *cil::defined_field(universe, type, slot.row).type;
    const uint32_t size = cil::layout_of(universe, member).size;
    for (uint32_t i = 0; i < (is_repeated ? layout.size / size : 1); ++i) {
      add_runs(universe, member, offset + slot.offset + i * size, runs);
    }
  }
}

struct Element {
  Element(cil::Universe& universe, const Type& type) : size(cil::layout_of(universe, type).size) {
    add_runs(universe, type, 0, runs);
    for (const Run& run : runs) portable_size += run.portable_size;
  }

  uint32_t size;
  uint32_t portable_size = 0;
  std::vector<Run> runs;
};

const Type* field_type(cil::Universe& universe, const Type& owner, std::string_view name) {
  if (owner.assembly == nullptr) return nullptr;
  for (const uint32_t row : owner.assembly->tables().owned(column::kTypeFields, owner.row)) {
    if (owner.assembly->tables().string(column::kFieldName, row) == name) {
      return cil::defined_field(universe, owner, row).type;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<StoredForm> stored_form(cil::Universe& universe, const Type& type) {
  if (type.name == "System.String") return StoredForm{universe.primitive(Kind::Char), 1};
  const StoredForm form = type.kind == Kind::Array ? StoredForm{type.element, type.rank()} : StoredForm{&type, 0};
  if (form.rank > 3 || !form.element->is_value_type() || !cil::layout_of(universe, *form.element).is_plain) return {};
  return form;
}

const Type* type_of(cil::Universe& universe, const StaticName& name) {
  const Type* type = cil::parse_type_name(universe, name.declaring_type);
  for (const llvm::StringRef field : llvm::split(name.path, '\n')) {
    type = field_type(universe, *type, field);
    if (type == nullptr) break;
  }
  return type;
}

std::optional<StoredForm> stored_form(cil::Universe& universe, const StaticName& name) {
  const Type* type = type_of(universe, name);
  return type != nullptr ? stored_form(universe, *type) : std::nullopt;
}

Blob to_portable(cil::Universe& universe, const Type& type, const uint8_t* elements, size_t count) {
  const Element element(universe, type);
  Blob portable(count * element.portable_size);
  uint8_t* next = portable.data();
  for (size_t i = 0; i < count; ++i) {
    for (const Run& run : element.runs) {
      next = std::copy_n(elements + i * element.size + run.offset, run.size, next);
      const bool is_negative = run.is_signed && next[-1] >= 0x80;
      next = std::fill_n(next, run.portable_size - run.size, is_negative ? 0xFF : 0);
    }
  }
  return portable;
}

std::vector<uint64_t> from_portable(cil::Universe& universe, const Type& type, Bytes portable, uint64_t count) {
  constexpr uint64_t kMaxHostBytes = uint64_t{1} << 31;
  const Element element(universe, type);
  if (count * element.portable_size != portable.size() || count * element.size >= kMaxHostBytes) {
    malformed(formatted("a value of type {0} does not have the size that this host gives it", display_name(type)));
  }
  std::vector<uint64_t> words((count * element.size + 7) / 8);
  auto* elements = reinterpret_cast<uint8_t*>(words.data());
  const uint8_t* next = portable.data();
  for (size_t i = 0; i < count; ++i) {
    for (const Run& run : element.runs) {
      std::copy_n(next, run.size, elements + i * element.size + run.offset);
      next += run.portable_size;
    }
  }
  return words;
}

}  // namespace cilica::translator::recording
