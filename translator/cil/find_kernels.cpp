#include "cil/find_kernels.h"

#include "cil/decoder.h"
#include "cil/host_values.h"
#include "cil/kernel_lookup.h"

namespace cilica::translator::cil {
namespace {

constexpr const char* kMark = "Cudafy.CudafyAttribute";

/// The values of `eCudafyType` that can mean a kernel.
enum class Mark : uint8_t { Auto = 0, Global = 2 };

enum class Use : uint8_t { None, Kernel, LoopBody };

class Finder {
 public:
  explicit Finder(Universe& universe)
      : universe_(universe), assembly_(universe.main_assembly()), tables_(assembly_.tables()) {}

  FoundKernels run() {
    for (const uint32_t row : tables_.rows(Table::MethodDef)) unless_refused([&] { read_body(row); });
    for (std::vector pending(uses_thread_.begin(), uses_thread_.end()); !pending.empty();) {
      const std::set<uint32_t>& callers = callers_[pending.back()];
      pending.pop_back();
      std::ranges::copy_if(callers, back_inserter(pending),
                           [&](uint32_t row) { return uses_thread_.insert(row).second; });
    }
    for (const uint32_t row : tables_.rows(Table::MethodDef)) {
      unless_refused([&] {
        if (is_kernel(row)) found_.kernels.insert(row);
      });
    }
    return std::move(found_);
  }

 private:
  /// Host code may use types that are past a kernel's limits.
  static void unless_refused(llvm::function_ref<void()> work) {
    try {
      work();
    } catch (const kernel::Refusal&) {
      return;
    }
  }

  [[nodiscard]] Token without_arguments(Token method) const {
    return method.table == Table::MethodSpec ? tables_.token(column::kMethodSpecMethod, method.row) : method;
  }

  [[nodiscard]] std::string owner_of(Token method) const {
    return method.table == Table::MemberRef ? assembly_.type_name(tables_.token(column::kMemberParent, method.row))
                                            : "";
  }

  /// What a call does with a delegate among its arguments.
  [[nodiscard]] Use use_by(Token callee) const {
    const std::string owner = owner_of(callee);
    if (owner != "Cilica.Launcher" && owner != "Cilica.Kernel" && owner != "Cudafy.Host.GPGPU") return Use::None;
    const std::string_view name = tables_.string(column::kMemberName, callee.row);
    if (name == "For" || name == "FromLoopBody") return Use::LoopBody;
    return name.starts_with("Launch") || name == "From" ? Use::Kernel : Use::None;
  }

  void read_body(uint32_t row) {
    constexpr metadata::Column kImplementation{Table::MethodDef, 1};
    constexpr uint32_t kNotIl = 3;
    if (tables_.number(column::kMethodAddress, row) == 0 || (tables_.number(kImplementation, row) & kNotIl) != 0)
      return;
    const std::vector<Instruction> code = decode(assembly_.source()->method_body(row));
    bool launches = false;
    for (const Instruction& instruction : code) {
      if (instruction.op() != Op::Call && instruction.op() != Op::CallVirtual) continue;
      const Token callee = without_arguments(instruction.token());
      if (callee.table == Table::MethodDef && callee.row != row) callers_[callee.row].insert(row);
      const std::string owner = owner_of(callee);
      if (owner == "Cilica.Grid" || owner == "Cilica.Block" || owner == "Cilica.Warp") uses_thread_.insert(row);
      launches |= use_by(callee) != Use::None;
    }
    if (launches) follow_delegates(code);
  }

  /// One pass over the code, in which a value is the row of the method that it points to, or 0.
  void follow_delegates(const std::vector<Instruction>& code) {
    std::vector<uint32_t> stack;
    std::map<uint32_t, std::vector<uint32_t>> stack_at;
    std::map<int64_t, uint32_t> locals;
    for (const Instruction& instruction : code) {
      const Op op = instruction.op();
      size_t pops = instruction.opcode->pops;
      size_t pushes = instruction.opcode->pushes;
      if (op == Op::Call || op == Op::CallVirtual || op == Op::NewObject) {
        const MethodSignature callee = resolve_method(universe_, assembly_, instruction.token(), {}).signature;
        pops = callee.parameters.size() + (callee.has_this && op != Op::NewObject ? 1 : 0);
        pushes = op == Op::NewObject || callee.result->kind != Kind::Void ? 1 : 0;
      }
      const auto first = stack.end() - static_cast<ptrdiff_t>(std::min(pops, stack.size()));
      const uint32_t taken = first == stack.end() ? 0 : *std::max_element(first, stack.end());
      stack.erase(first, stack.end());

      uint32_t result = 0;
      if (op == Op::LoadFunction && instruction.token().table == Table::MethodDef) result = instruction.token().row;
      if (op == Op::Duplicate || (op == Op::NewObject && takes_function(instruction))) result = taken;
      if (op == Op::LoadLocal) result = locals[instruction.operand];
      if (op == Op::StoreLocal) locals[instruction.operand] = taken;
      if ((op == Op::Call || op == Op::CallVirtual) && taken != 0)
        note(use_by(without_arguments(instruction.token())), taken);
      stack.insert(stack.end(), pushes, result);

      for (const uint32_t target : instruction.targets) stack_at.emplace(target, stack);
      if (op == Op::Branch || op >= Op::Leave) stack = stack_at[instruction.next];
    }
  }

  bool takes_function(const Instruction& construction) {
    const Types parameters = resolve_method(universe_, assembly_, construction.token(), {}).signature.parameters;
    return parameters.size() == 2 && parameters[1]->kind == Kind::NativeInt;
  }

  void note(Use use, uint32_t row) {
    const Method method = method_at(universe_, row);
    if (is_generic(method) || (method.flags() & (flag::kMethodVirtual | flag::kMethodFinal)) == flag::kMethodVirtual)
      return;
    if (use == Use::LoopBody) found_.loop_bodies.insert(row);
    if (use == Use::Kernel && (method.flags() & flag::kMemberStatic) != 0) found_.kernels.insert(row);
  }

  bool is_kernel(uint32_t row) {
    if ((tables_.number(column::kMethodFlags, row) & flag::kMemberStatic) == 0) return false;
    const Method method = method_at(universe_, row);
    if (is_generic(method) || !has_source_name(method)) return false;
    const MethodSignature signature = signature_of(universe_, method);
    const bool is_void = signature.result->kind == Kind::Void;
    if (const std::optional<Bytes> arguments = assembly_.attribute({Table::MethodDef, row}, kMark)) {
      const auto mark = arguments->size() >= sizeof(int32_t) ? static_cast<Mark>(arguments->front()) : Mark::Auto;
      const auto is_address = [](const Type* type) {
        return type->kind == Kind::Reference || type->kind == Kind::Pointer;
      };
      return mark == Mark::Global || (mark == Mark::Auto && is_void && llvm::none_of(signature.parameters, is_address));
    }
    const auto is_thread = [](const Type* type) { return type->name == "Cudafy.GThread"; };
    const auto can_pass = [&](const Type* type) { return is_thread(type) || HostValues(universe_).can_pass(*type); };
    return is_void && callers_[row].empty() &&
           !assembly_.attribute({Table::MethodDef, row}, "Cudafy.CudafyDummyAttribute") &&
           (uses_thread_.contains(row) || llvm::any_of(signature.parameters, is_thread)) &&
           llvm::all_of(signature.parameters, can_pass);
  }

  Universe& universe_;
  const Assembly& assembly_;
  const metadata::Metadata& tables_;
  std::map<uint32_t, std::set<uint32_t>> callers_;
  std::set<uint32_t> uses_thread_;
  FoundKernels found_;
};

}  // namespace

FoundKernels find_kernels(Universe& universe) { return Finder(universe).run(); }

}  // namespace cilica::translator::cil
