#include "translator/program.h"

#include "cil/entry.h"
#include "cil/kernel_lookup.h"
#include "cil/marked_options.h"
#include "cil/reading.h"
#include "cil/type_names.h"
#include "kernel/llvm_session.h"
#include "passes/make_portable.h"

namespace cilica::translator {
namespace {

/// `emit` names the draft when it can, fills it, and gives the kernel's options.
template <class Emit>
Kernel translate_with(cil::Universe& universe, Emit emit) {
  const std::scoped_lock lock(universe.mutex());
  return cil::naming_file(universe.options().main.path, [&] {
    std::shared_ptr<const kernel::PortableKernel> portable;
    kernel::with_module({}, [&](llvm::Module& module) {
      std::optional<kernel::Draft> started;
      try {
        const KernelOptions options =
            emit([&](std::string name) -> kernel::Draft& { return started.emplace(module, std::move(name)); });
        portable = std::make_shared<kernel::PortableKernel>(passes::make_portable(started.value(), options));
      } catch (const kernel::Refusal& refusal) {
        // A limit that was met while reading a signature, where no instruction can be blamed.
        if (started) started->refuse(refusal);
        kernel::refuse(formatted("in '{0}'", universe.options().main.path), {}, {{refusal, {}}});
      }
    });
    return Kernel(std::move(portable));
  });
}

template <class Name>
Kernel translate_method(cil::Universe& universe, const Name& name, bool is_loop_body, const ObjectInspector& inspector,
                        KernelOptions options) {
  return translate_with(universe, [&](const auto& start) {
    const cil::Method method = cil::find_kernel(universe, name);
    cil::Translation translation(universe, start(cil::display_name(method)),
                                 is_loop_body ? inspector : ObjectInspector());
    (is_loop_body ? cil::emit_loop_body : cil::emit_kernel)(translation, method);
    return cil::with_marked_options(options, method);
  });
}

}  // namespace

Program::Program(const ProgramOptions& options)
    : universe_(cil::naming_file(options.main.path, [&] { return std::make_shared<cil::Universe>(options); })) {
  const auto version_id = [&] {
    return universe_->main_assembly().tables().guid(metadata::column::kModuleVersionId, 1);
  };
  if (options.version_id && *options.version_id != cil::naming_file(options.main.path, version_id)) {
    throw UserError(
        UserError::Kind::BadFile,
        formatted("'{0}' has changed since this program loaded it. Start the program again.", options.main.path));
  }
}

Kernel Program::translate(std::string_view name, KernelOptions options) const {
  return translate_method(*universe_, name, false, {}, options);
}

Kernel Program::translate(const MethodChoice& method, KernelOptions options) const {
  return translate_method(*universe_, method, method.is_loop_body, method.inspector, options);
}

Kernel Program::translate_delegate(const std::string& type, const ObjectInspector& inspector) const {
  return translate_with(*universe_, [&](const auto& start) {
    cil::Translation translation(*universe_, start(inspector({}).method), inspector);
    cil::emit_operator(translation, *cil::parse_type_name(*universe_, type));
    return KernelOptions();
  });
}

}  // namespace cilica::translator
