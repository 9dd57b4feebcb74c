#include "translator/recording.h"

#include <llvm/ADT/StringExtras.h>

#include <mutex>

#include "cil/kernel_lookup.h"
#include "cil/type_layout.h"
#include "metadata/read_file.h"
#include "recording/file_format.h"
#include "recording/portable_value.h"
#include "recording/recorded_source.h"
#include "recording/recorder.h"

namespace cilica::translator {
namespace {

using recording::Contents;

/// Completes the message of a `malformed` error, which does not know what it is about.
template <class Work>
auto naming(const std::string& subject, Work work) {
  try {
    return work();
  } catch (const kernel::Refusal& refusal) {
    kernel::refuse("of a module", {}, {{refusal, {}}});
  } catch (const UserError& error) {
    if (error.kind() != UserError::Kind::BadFile) throw;
    throw UserError(error.kind(), formatted("{0}: {1}. Translate the kernels again.", subject, error.what()));
  }
}

const char* const kUnusable = "The module cannot be used";

/// Above the limit for arrays if any length is.
uint64_t element_count(const std::array<uint32_t, 3>& lengths) {
  uint64_t count = 1;
  for (const uint32_t length : lengths) count = std::min(count * length, kMaxArrayElements + 1);
  return count;
}

}  // namespace

StaticName static_name_of(const Parameter& parameter) {
  return {parameter.declaring_type,
          llvm::join(llvm::map_range(parameter.path, [](const FieldStep& step) { return step.name; }), "\n")};
}

class Recording::State {
 public:
  State(Contents recorded, Runtime runtime) : contents(std::move(recorded)) {
    ProgramOptions options;
    options.runtime = runtime;
    for (const auto& assembly : contents.assemblies) {
      const auto source = recording::open_recorded(assembly);
      assembly_names.emplace_back(source->metadata().string(metadata::column::kAssemblyName, 1));
      options.references.push_back({.path = assembly_names.back() + ".dll", .source = source});
    }
    options.looks_beside = false;
    for (RecordedKernel& kernel : contents.kernels) {
      options.main = options.references[kernel.assembly];
      cil::Universe& universe = programs.try_emplace(kernel.assembly, options).first->second.universe();
      kernel.signature =
          cil::declaration_of(universe, cil::find_kernel(universe, MethodChoice{kernel.token, {}, {}, false}));
    }
    for (const auto& value : contents.values) statics.push_back(value.first);
  }

  [[nodiscard]] Kernel translate(const RecordedKernel& kernel, KernelOptions options = {}) const {
    return programs.at(kernel.assembly).translate(MethodChoice{kernel.token, {}, {}, false}, options);
  }

  /// Every program sees every assembly. Its lock also guards the values.
  [[nodiscard]] cil::Universe& universe() const { return programs.begin()->second.universe(); }

  Contents contents;
  std::vector<std::string> assembly_names;
  std::map<uint32_t, Program> programs;
  std::vector<StaticName> statics;
  std::map<StaticName, std::vector<uint64_t>> host_values;
};

Recording Recording::record(std::span<const KernelChoice> kernels, std::vector<std::string> notes) {
  if (kernels.empty()) throw UserError(UserError::Kind::NotFound, "A module needs at least one kernel.");
  recording::Recorder recorder;
  const auto state = naming("The module cannot be recorded", [&] {
    for (const KernelChoice& choice : kernels) {
      cil::Universe& universe = choice.program->universe();
      const std::scoped_lock lock(universe.mutex());
      recorder.add_kernel(universe, choice.name.empty()
                                        ? cil::find_kernel(universe, MethodChoice{choice.token, {}, {}, false})
                                        : cil::find_kernel(universe, choice.name));
    }
    return std::make_shared<State>(recorder.finish(), kernels.front().program->universe().options().runtime);
  });
  state->contents.notes = std::move(notes);

  // Translating from the copy shows that it is whole, and finds the statics of generic types and inside structs.
  std::set<StaticName> statics = recorder.statics();
  for (const RecordedKernel& recorded : state->contents.kernels) {
    const Kernel kernel = state->translate(recorded);
    for (const Parameter& parameter : kernel.signature().parameters) {
      if (parameter.origin != Parameter::Origin::StaticField || parameter.path.empty()) continue;
      const StaticName name = static_name_of(parameter);
      if (recording::stored_form(state->universe(), name)) statics.insert(name);
    }
  }
  state->statics.assign(statics.begin(), statics.end());
  return Recording(state);
}

Recording Recording::open_file(const std::string& path, Runtime runtime) {
  return Recording(naming(formatted("'{0}' is not a valid module file", path), [&] {
    return std::make_shared<State>(recording::read_module_file(metadata::read_file(path)), runtime);
  }));
}

Recording Recording::open_bytes(std::span<const uint8_t> file, Runtime runtime) {
  return Recording(naming("The data is not a valid module file",
                          [&] { return std::make_shared<State>(recording::read_module_file(file), runtime); }));
}

std::vector<uint8_t> Recording::save(const std::string& name) const {
  const std::scoped_lock lock(state_->universe().mutex());
  return recording::write_module_file(state_->contents, name);
}

const std::string& Recording::name() const { return state_->contents.name; }
const std::vector<std::string>& Recording::notes() const { return state_->contents.notes; }
const std::vector<std::string>& Recording::assembly_names() const { return state_->assembly_names; }
const std::vector<RecordedKernel>& Recording::kernels() const { return state_->contents.kernels; }
const std::vector<StaticName>& Recording::statics() const { return state_->statics; }

Kernel Recording::translate(std::string_view name, KernelOptions options) const {
  std::string wanted = formatted(".{0}", name);
  std::ranges::replace(wanted, '+', '.');
  std::vector<const RecordedKernel*> matches;
  std::vector<std::string> all;
  for (const RecordedKernel& kernel : kernels()) {
    if ("." + kernel.name == wanted) return state_->translate(kernel, options);
    if (kernel.name.ends_with(wanted)) matches.push_back(&kernel);
    all.push_back(kernel.name);
  }
  if (matches.size() == 1) return state_->translate(*matches.front(), options);
  throw UserError(UserError::Kind::NotFound,
                  formatted("The module has {0} named '{1}'. It has {2}.",
                            matches.empty() ? "no kernel" : "several kernels", name, llvm::join(all, ", ")));
}

bool Recording::matches(size_t assembly, const Program& program) const {
  const recording::RecordedAssembly& recorded = *state_->contents.assemblies.at(assembly);
  const metadata::AssemblySource& source = *program.universe().main_assembly().source();
  // Only with the same metadata do the recorded rows mean anything there.
  return std::ranges::equal(source.metadata().bytes(), recorded.metadata) &&
         naming(kUnusable, [&] { return recording::source_checksum(source, recorded) == recorded.checksum; });
}

bool Recording::set_static(size_t index, const StaticValue& value) const {
  cil::Universe& universe = state_->universe();
  const std::scoped_lock lock(universe.mutex());
  const StaticName& name = statics().at(index);
  return naming(kUnusable, [&] {
    const auto form = recording::stored_form(universe, name);
    const uint64_t count = element_count(value.lengths);
    if (!form || form->rank != value.rank || cil::layout_of(universe, *form->element).size != value.element_size ||
        count > kMaxArrayElements || state_->contents.values.contains(name)) {
      return false;
    }
    state_->contents.values[name] = {
        value.rank, value.lengths, value.is_null && count == 0,
        recording::to_portable(universe, *form->element, static_cast<const uint8_t*>(value.data), count)};
    return true;
  });
}

std::optional<StaticValue> Recording::static_value(const Parameter& parameter) const {
  cil::Universe& universe = state_->universe();
  const std::scoped_lock lock(universe.mutex());
  const StaticName name = static_name_of(parameter);
  const auto found = state_->contents.values.find(name);
  if (found == state_->contents.values.end()) return std::nullopt;
  const recording::PortableValue& value = found->second;
  return naming(kUnusable, [&] {
    const auto form = recording::stored_form(universe, name);
    const uint64_t count = element_count(value.lengths);
    if (!form || form->rank != value.rank || (value.rank == 0 && count != 1)) {
      malformed(formatted("the value of '{0}' is not of its type", parameter.name));
    }
    std::vector<uint64_t>& words = state_->host_values[name];
    if (words.empty()) words = recording::from_portable(universe, *form->element, value.elements, count);
    return StaticValue{value.rank, value.lengths, cil::layout_of(universe, *form->element).size, words.data(),
                       value.is_null};
  });
}

}  // namespace cilica::translator
