#include "recording/recorder.h"

#include "cil/decoder.h"
#include "cil/type_layout.h"
#include "recording/portable_value.h"
#include "recording/recorded_source.h"

namespace cilica::translator::recording {
namespace {

using cil::Assembly;
using cil::Kind;
using cil::Method;
using cil::Type;
using metadata::Table;
using metadata::Token;
namespace column = metadata::column;

/// What cannot even be resolved or laid out is in no kernel, on any host.
template <class Work>
void unless_refused(Work work) {
  try {
    work();
  } catch (const kernel::Refusal&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

/// Follows the definitions that one kernel leads to. Generic parameters stay open, so the walk ends.
class Recorder::Walk {
 public:
  Walk(Recorder& recorder, cil::Universe& universe) : recorder_(recorder), universe_(universe) {}

  void run(const Method& kernel) {
    add_method(*kernel.owner, kernel.row);
    copy_pending_methods();
    // Most of these methods never run in a kernel, so the values of their statics are not the module's to keep.
    keeps_statics_ = false;
    while (!pending_types_.empty()) {
      const Type& type = *pending_types_.back();
      pending_types_.pop_back();
      unless_refused([&] { add_members(type); });
      copy_pending_methods();
    }
    for (const Assembly* assembly : universe_.references()) {
      // It may stand between a reference and its type.
      if (assembly->tables().row_count(Table::ExportedType) != 0) recorder_.add_assembly(*assembly);
    }
  }

 private:
  [[nodiscard]] bool is_the_users(const Type& type) const {
    return type.assembly != nullptr && type.assembly != &universe_.library();
  }

  RecordedAssembly& copy_of(const Assembly& assembly) {
    return *recorder_.sources_[recorder_.add_assembly(assembly)].copy;
  }

  void add_type(const Type* type) {
    if (type == nullptr || !seen_types_.insert(type).second) return;
    add_type(type->element);
    add_types(type->arguments);
    if (!is_the_users(*type)) return;
    const Type* definition = universe_.defined_type(*type->assembly, type->row);
    if (definition != type) return add_type(definition);
    recorder_.add_assembly(*type->assembly);
    pending_types_.push_back(type);
  }

  void add_types(const cil::Types& types) {
    for (const Type* type : types) add_type(type);
  }

  void add_signature(const cil::MethodSignature& signature) {
    add_type(signature.result);
    add_types(signature.parameters);
  }

  /// A virtual or constrained call does not name the method that it runs, so every possible target is taken.
  void add_members(const Type& type) {
    const Assembly& assembly = *type.assembly;
    const metadata::Metadata& tables = assembly.tables();
    if (const Token base = tables.token(column::kTypeBase, type.row)) add_token(assembly, base);
    const metadata::Rows interfaces = tables.find(column::kImplementingType, {Table::TypeDef, type.row});
    for (const uint32_t row : interfaces) add_token(assembly, tables.token(column::kImplementedInterface, row));
    for (const uint32_t row : tables.find(column::kOverrideType, {Table::TypeDef, type.row})) {
      add_token(assembly, tables.token(column::kOverrideBody, row));
    }

    const bool is_class = type.kind == Kind::Class || type.kind == Kind::Exception;
    const bool takes_all = type.kind == Kind::Struct || !interfaces.empty() ||
                           (tables.number(column::kTypeFlags, type.row) & cil::flag::kTypeInterface) != 0;
    for (const uint32_t row : tables.owned(column::kTypeMethods, type.row)) {
      const Method method{&type, row, {}};
      if (method.name() == ".cctor") continue;
      if (takes_all || (method.flags() & cil::flag::kMethodVirtual) != 0) add_method(type, row);
    }
    for (const uint32_t row : tables.owned(column::kTypeFields, type.row)) {
      if (is_class || (tables.number(column::kFieldFlags, row) & cil::flag::kMemberStatic) != 0) continue;
      add_type(cil::defined_field(universe_, type, row).type);
    }
  }

  void add_method(const Type& owner, uint32_t row) {
    const Method method{universe_.defined_type(*owner.assembly, owner.row), row, {}};
    if (seen_methods_.insert(method).second) pending_methods_.push_back(method);
  }

  void add_call(const Assembly& assembly, Token token) {
    const cil::MethodReference callee = cil::resolve_method(universe_, assembly, token, {});
    add_type(callee.owner);
    add_types(callee.arguments);
    add_signature(callee.signature);
    if (!is_the_users(*callee.owner)) return;
    if (const auto method = cil::find_definition(universe_, callee)) add_method(*method->owner, method->row);
  }

  void add_field(const Assembly& assembly, Token token) {
    const cil::Field field = cil::resolve_field(universe_, assembly, token, {});
    add_type(field.owner);
    add_type(field.type);
    if (!is_the_users(*field.owner)) return;
    if (field.has_flag(cil::flag::kFieldHasData)) {
      const Bytes data = field.owner->assembly->source()->field_data(field.row, cil::data_bytes(universe_, field));
      copy_of(*field.owner->assembly).field_data[field.row].assign(data.begin(), data.end());
    } else if (keeps_statics_ && field.has_flag(cil::flag::kMemberStatic) && field.owner->arguments.empty() &&
               stored_form(universe_, *field.type)) {
      recorder_.statics_.insert({cil::reflection_name(*field.owner), std::string(field.name)});
    }
  }

  void add_token(const Assembly& assembly, Token token) {
    constexpr uint8_t kFieldSignature = 0x06;
    switch (token.table) {
      case Table::TypeDef:
      case Table::TypeRef:
      case Table::TypeSpec:
        return add_type(universe_.resolve_type(assembly, token, {}));
      case Table::Field:
        return add_field(assembly, token);
      case Table::MemberRef: {
        metadata::ByteReader signature(assembly.tables().blob(column::kMemberSignature, token.row));
        return signature.u8() == kFieldSignature ? add_field(assembly, token) : add_call(assembly, token);
      }
      case Table::MethodDef:
      case Table::MethodSpec:
        return add_call(assembly, token);
      default:
        return;
    }
  }

  void copy_method(const Method& method) {
    const Assembly& assembly = method.assembly();
    add_type(method.owner);
    unless_refused([&] { add_signature(cil::signature_of(universe_, method)); });
    if (!method.has_body()) return;
    const metadata::MethodBody body = assembly.source()->method_body(method.row);
    if (body.locals) {
      const Bytes locals = assembly.tables().blob(column::kStandAloneSignature, body.locals.row);
      unless_refused([&] { add_types(cil::parse_type_list(universe_, assembly, locals, {})); });
    }

    RecordedMethod copy{{body.whole.begin(), body.whole.end()}, {}};
    SourceLine last;
    for (const cil::Instruction& instruction : cil::decode(body)) {
      unless_refused([&] {
        add_token(assembly, instruction.constraint);
        if (instruction.opcode->operand == cil::Operand::Token) add_token(assembly, instruction.token());
      });
      const SourceLine line = assembly.source()->line(method.row, instruction.offset);
      if (line != last) last = copy.lines[instruction.offset] = line;
    }
    copy_of(assembly).methods[method.row] = std::move(copy);
  }

  void copy_pending_methods() {
    while (!pending_methods_.empty()) {
      const Method method = pending_methods_.back();
      pending_methods_.pop_back();
      copy_method(method);
    }
  }

  Recorder& recorder_;
  cil::Universe& universe_;
  std::set<const Type*> seen_types_;
  std::set<Method> seen_methods_;
  std::vector<const Type*> pending_types_;
  std::vector<Method> pending_methods_;
  bool keeps_statics_ = true;
};

uint32_t Recorder::add_assembly(const Assembly& assembly) {
  if (const auto known = places_.find(&assembly); known != places_.end()) return known->second;
  const Bytes bytes = assembly.tables().bytes();
  auto found = std::ranges::find(sources_, assembly.name(), [](const Source& each) {
    return each.source->metadata().string(column::kAssemblyName, 1);
  });
  if (found == sources_.end()) {
    const auto copy = std::make_shared<RecordedAssembly>();
    copy->language = assembly.source()->language();
    copy->metadata.assign(bytes.begin(), bytes.end());
    found = sources_.insert(found, {assembly.source(), copy});
  } else if (!std::ranges::equal(found->copy->metadata, bytes)) {
    throw UserError(
        UserError::Kind::Refused,
        formatted("The kernels use two different assemblies named {0}. Give each its own module.", assembly.name()));
  }
  return places_[&assembly] = found - sources_.begin();
}

void Recorder::add_kernel(cil::Universe& universe, const Method& kernel) {
  std::string name = formatted("{0}.{1}", kernel.owner->name, kernel.name());
  std::ranges::replace(name, '+', '.');
  const auto earlier = std::ranges::count_if(
      kernels_, [&](const RecordedKernel& other) { return llvm::StringRef(other.name).split('#').first == name; });
  if (earlier != 0) name += formatted("#{0}", earlier + 1);
  kernels_.push_back({add_assembly(kernel.assembly()), Token{Table::MethodDef, kernel.row}.value(), name,
                      cil::reflection_name(*kernel.owner)});
  Walk(*this, universe).run(kernel);
}

Contents Recorder::finish() {
  Contents contents;
  contents.kernels = kernels_;
  for (const auto& [source, copy] : sources_) {
    copy->checksum = source_checksum(*source, *copy);
    contents.assemblies.push_back(copy);
  }
  return contents;
}

}  // namespace cilica::translator::recording
