// Static values in a form that every host reads: the numbers of a struct follow each other in the order of their
// declaration, with no padding, and a native integer takes 8 bytes.
#pragma once

#include "cil/members.h"
#include "recording/contents.h"

namespace cilica::translator::recording {

/// How the host passes a static: as one value, or as an array.
struct StoredForm {
  const cil::Type* element;
  uint32_t rank;
};

/// Null if there is no such field.
const cil::Type* type_of(cil::Universe& universe, const StaticName& name);

/// Nothing for a type that is not plain data, an array of it or a string.
std::optional<StoredForm> stored_form(cil::Universe& universe, const cil::Type& type);
std::optional<StoredForm> stored_form(cil::Universe& universe, const StaticName& name);

Blob to_portable(cil::Universe& universe, const cil::Type& type, const uint8_t* elements, size_t count);
/// Words, so that any element is aligned.
std::vector<uint64_t> from_portable(cil::Universe& universe, const cil::Type& type, Bytes portable, uint64_t count);

}  // namespace cilica::translator::recording
