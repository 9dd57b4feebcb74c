#include "translator/library.h"

#include "cil/entry.h"
#include "cil/type_names.h"
#include "kernel/llvm_session.h"
#include "library/link_operator.h"
#include "passes/make_portable.h"

namespace cilica::translator {

Kernel translate_library_kernel(const std::string& method, std::span<const std::string> type_arguments,
                                std::span<const Operator> operators) {
  ProgramOptions options;
  options.main.source = cil::open_library();
  cil::Universe universe(std::move(options));
  const auto [owner, name] = llvm::StringRef(method).split('.');
  std::optional<cil::Method> found = cil::find_by_name(*universe.library_type("Cilica.Algorithms", owner), name);
  if (!found) internal_error("the core library lacks " + method);
  for (const std::string& each : type_arguments) found->arguments.push_back(cil::parse_type_name(universe, each));

  std::shared_ptr<const kernel::PortableKernel> portable;
  kernel::with_module({}, [&](llvm::Module& module) {
    kernel::Draft draft(module, owner.str());
    cil::Translation translation(universe, draft, {});
    cil::emit_kernel(translation, *found);
    for (const auto& [number, each] : llvm::enumerate(operators)) library::link_operator(draft, number, each);
    portable = std::make_shared<kernel::PortableKernel>(passes::make_portable(draft, {}));
  });
  return Kernel(std::move(portable));
}

}  // namespace cilica::translator
