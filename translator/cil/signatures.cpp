#include "cil/signatures.h"

namespace cilica::translator::cil {
namespace {

/// ECMA-335 II.23.1.16.
enum ElementCode : uint8_t {
  kVoid = 0x01,
  kFloat64 = 0x0D,
  kString = 0x0E,
  kPointer = 0x0F,
  kReference = 0x10,
  kValueType = 0x11,
  kClass = 0x12,
  kTypeParameter = 0x13,
  kArray = 0x14,
  kGenericInstance = 0x15,
  kTypedReference = 0x16,
  kNativeInt = 0x18,
  kNativeUInt = 0x19,
  kFunctionPointer = 0x1B,
  kObject = 0x1C,
  kVector = 0x1D,
  kMethodParameter = 0x1E,
  kRequiredModifier = 0x1F,
  kOptionalModifier = 0x20,
  kSentinel = 0x41,
  kPinned = 0x45,
};

class Parser {
 public:
  Parser(Universe& universe, const Assembly& assembly, Bytes blob, GenericContext context)
      : universe_(universe), assembly_(assembly), reader_(blob), context_(context) {}

  Parser& skip_header() {
    reader_.skip(1);
    return *this;
  }

  const Type* type() {
    const Universe::Nesting nesting(universe_);
    const uint8_t code = reader_.u8();
    if (code >= kVoid && code <= kFloat64) return universe_.primitive(static_cast<Kind>(code - kVoid));
    switch (code) {
      case kNativeInt:
        return universe_.primitive(Kind::NativeInt);
      case kNativeUInt:
        return universe_.primitive(Kind::NativeUInt);
      case kString:
        return universe_.library_type("System", "String");
      case kObject:
        return universe_.library_type("System", "Object");
      case kTypedReference:
        return universe_.missing_type("System.TypedReference", "");
      case kPointer:
        return universe_.pointer_to(*type());
      case kReference:
        return universe_.reference_to(*type());
      case kValueType:
      case kClass:
        return universe_.resolve_type(assembly_, token(), context_);
      case kTypeParameter:
        return parameter(Kind::TypeParameter, context_.type_arguments);
      case kMethodParameter:
        return parameter(Kind::MethodParameter, context_.method_arguments);
      case kVector:
        return universe_.array_of(*type(), 1);
      case kArray:
        return array();
      case kGenericInstance: {
        const Type& definition = *type();
        return universe_.instantiate(definition, counted_types());
      }
      case kFunctionPointer:
        method();
        return universe_.pointer_to(*universe_.primitive(Kind::Void));
      case kRequiredModifier:
      case kOptionalModifier:
        token();
        return type();
      case kSentinel:
      case kPinned:
        return type();
      default:
        malformed(formatted("a signature holds the unknown type code {0:x2}", code));
    }
  }

  Types counted_types() { return types(reader_.compressed()); }

  MethodSignature method() {
    constexpr uint8_t kConventionMask = 0x0F;
    constexpr uint8_t kVariadic = 0x05;
    constexpr uint8_t kGeneric = 0x10;
    constexpr uint8_t kHasThis = 0x20;
    const uint8_t flags = reader_.u8();
    MethodSignature signature;
    signature.has_this = (flags & kHasThis) != 0;
    signature.is_variadic = (flags & kConventionMask) == kVariadic;
    signature.is_native = (flags & kConventionMask) != 0 && !signature.is_variadic;
    signature.generic_count = (flags & kGeneric) != 0 ? reader_.compressed() : 0;
    const uint32_t count = reader_.compressed();
    signature.result = type();
    signature.parameters = types(count);
    return signature;
  }

 private:
  Types types(uint32_t count) {
    Types list;
    while (list.size() < count) list.push_back(type());
    return list;
  }

  Token token() {
    constexpr std::array kTables{Table::TypeDef, Table::TypeRef, Table::TypeSpec, Table::None};
    const uint32_t coded = reader_.compressed();
    return {kTables.at(coded & 3), coded >> 2};
  }

  const Type* parameter(Kind kind, llvm::ArrayRef<const Type*> arguments) {
    const uint32_t number = reader_.compressed();
    return number < arguments.size() ? arguments[number] : universe_.generic_parameter(kind, number);
  }

  const Type* array() {
    constexpr uint32_t kMaxRank = 32;
    const Type& element = *type();
    const uint32_t rank = reader_.compressed();
    if (rank == 0 || rank > kMaxRank) malformed("an array type has an invalid rank");
    for (int sizes_then_bounds = 0; sizes_then_bounds < 2; ++sizes_then_bounds) {
      for (uint32_t count = reader_.compressed(); count > 0; --count) reader_.compressed();
    }
    return universe_.array_of(element, rank);
  }

  Universe& universe_;
  const Assembly& assembly_;
  metadata::ByteReader reader_;
  GenericContext context_;
};

}  // namespace

const Type* parse_type(Universe& universe, const Assembly& assembly, Bytes blob, GenericContext context) {
  return Parser(universe, assembly, blob, context).type();
}

const Type* parse_field_type(Universe& universe, const Assembly& assembly, Bytes blob, GenericContext context) {
  return Parser(universe, assembly, blob, context).skip_header().type();
}

Types parse_type_list(Universe& universe, const Assembly& assembly, Bytes blob, GenericContext context) {
  return Parser(universe, assembly, blob, context).skip_header().counted_types();
}

MethodSignature parse_method_signature(Universe& universe, const Assembly& assembly, Bytes blob,
                                       GenericContext context) {
  return Parser(universe, assembly, blob, context).method();
}

}  // namespace cilica::translator::cil
