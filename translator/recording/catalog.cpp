#include "translator/catalog.h"

#include "cil/find_kernels.h"
#include "cil/host_values.h"
#include "cil/kernel_lookup.h"
#include "cil/reading.h"
#include "cil/type_names.h"
#include "recording/portable_value.h"

namespace cilica::translator {
namespace {

using cil::Kind;
using cil::Method;
using metadata::Table;

template <class Work>
auto reading(const Program& program, Work work) {
  cil::Universe& universe = program.universe();
  const std::scoped_lock lock(universe.mutex());
  return cil::naming_file(universe.options().main.path, [&] {
    try {
      return work(universe);
    } catch (const kernel::Refusal& refusal) {
      kernel::refuse(formatted("in '{0}'", universe.options().main.path), {}, {{refusal, {}}});
    }
  });
}

MethodEntry entry_for(cil::Universe& universe, const Method& method, std::string name) {
  return {std::move(name), cil::reflection_name(*method.owner), cil::declaration_of(universe, method),
          metadata::Token{Table::MethodDef, method.row}.value()};
}

HostType to_host_type(cil::Universe& universe, const cil::Type& type) {
  HostType result;
  result.name = display_name(type);
  if (type.kind == Kind::Void) result.form = HostType::Form::Void;
  const bool is_reference = type.kind == Kind::Reference;
  const auto form = recording::stored_form(universe, is_reference ? *type.element : type);
  if (!form || (is_reference && form->rank != 0)) return result;
  result.form = type.name == "System.String" ? HostType::Form::String : HostType::Form::Data;
  if (is_reference) result.form = HostType::Form::Reference;
  result.element = cil::reflection_name(*form->element);
  result.size = cil::layout_of(universe, *form->element).size;
  result.type = cil::value_type_of(*form->element, result.size);
  result.rank = is_reference ? 1 : form->rank;
  return result;
}

}  // namespace

Catalog catalog_of(const Program& program) {
  return reading(program, [](cil::Universe& universe) {
    const cil::FoundKernels found = cil::find_kernels(universe);
    std::vector<Method> methods;
    std::map<std::string, std::vector<uint32_t>> overloads;
    for (const uint32_t row : universe.main_assembly().tables().rows(Table::MethodDef)) {
      const Method method = cil::method_at(universe, row);
      if ((method.flags() & cil::flag::kMemberStatic) == 0) continue;
      overloads[cil::full_name(method)].push_back(row);
      if (found.kernels.contains(row) || (cil::has_source_name(method) && !cil::is_generic(method)))
        methods.push_back(method);
    }

    Catalog catalog;
    for (const Method& method : methods) {
      std::string name = cil::full_name(method);
      if (const std::vector<uint32_t>& rows = overloads[name]; rows.size() > 1) {
        name += formatted("#{0}", std::ranges::find(rows, method.row) - rows.begin() + 1);
      }
      const MethodEntry entry = entry_for(universe, method, name);
      if (cil::has_source_name(method)) catalog.methods.push_back(entry);
      if (found.kernels.contains(method.row)) catalog.kernels.push_back(entry);
    }
    for (const uint32_t row : found.loop_bodies) {
      const Method method = cil::method_at(universe, row);
      catalog.loop_bodies.push_back(entry_for(universe, method, display_name(method)));
    }
    return catalog;
  });
}

HostSignature host_signature(const Program& program, uint32_t method_token) {
  return reading(program, [&](cil::Universe& universe) {
    const Method method = cil::find_kernel(universe, MethodChoice{method_token, {}, {}, false});
    const cil::MethodSignature signature = cil::signature_of(universe, method);
    HostSignature result{{}, to_host_type(universe, *signature.result)};
    if (result.result.form == HostType::Form::Reference) result.result.form = HostType::Form::Unsupported;
    for (const auto& [index, type] : llvm::enumerate(signature.parameters)) {
      result.parameters.emplace_back(cil::parameter_name(method, index), to_host_type(universe, *type));
    }
    return result;
  });
}

HostType host_type(const Program& program, const StaticName& name) {
  return reading(program, [&](cil::Universe& universe) {
    const cil::Type* type = recording::type_of(universe, name);
    return type != nullptr ? to_host_type(universe, *type) : HostType();
  });
}

const ProgramOptions& options_of(const Program& program) { return program.universe().options(); }

std::array<uint8_t, 16> version_id_of(const Program& program) {
  return reading(program, [](cil::Universe& universe) {
    return universe.main_assembly().tables().guid(metadata::column::kModuleVersionId, 1);
  });
}

Program with_runtime(const Program& program, Runtime runtime) {
  ProgramOptions options = program.universe().options();
  options.main.source = program.universe().main_assembly().source();
  options.runtime = runtime;
  return Program(options);
}

std::vector<uint8_t> change_layout(const Program& from, const Program& to, const HostType& type,
                                   std::span<const uint8_t> values) {
  size_t count = 0;
  const recording::Blob portable = reading(from, [&](cil::Universe& universe) {
    const cil::Type& element = *cil::parse_type_name(universe, type.element);
    count = values.size() / cil::layout_of(universe, element).size;
    return recording::to_portable(universe, element, values.data(), count);
  });
  return reading(to, [&](cil::Universe& universe) {
    const cil::Type& element = *cil::parse_type_name(universe, type.element);
    const std::vector<uint64_t> words = recording::from_portable(universe, element, portable, count);
    const auto* bytes = reinterpret_cast<const uint8_t*>(words.data());
    return std::vector(bytes, bytes + count * cil::layout_of(universe, element).size);
  });
}

}  // namespace cilica::translator
