#include "targets/ptx/ptx.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "passes/emulate_collectives.h"
#include "passes/hoist_checks.h"
#include "passes/ir_utilities.h"
#include "passes/regroup/regroup.h"
#include "support/errors.h"
#include "targets/machine_code.h"
#include "targets/ptx/assembler_bugs.h"
#include "targets/ptx/atomics.h"
#include "targets/ptx/collectives.h"
#include "targets/ptx/line_numbers.h"
#include "targets/ptx/quick_roots.h"
#include "targets/ptx/unroll.h"
#include "targets/ptx/wide_accesses.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;
namespace id = llvm::Intrinsic;

struct Architecture {
  uint32_t compute_capability;
  uint32_t ptx_version;
  uint32_t first_driver;
};

/// Each with the lowest PTX version that has it, or 6.3, which has all that we emit.
constexpr auto kArchitectures = std::to_array<Architecture>({
    {30, 63, 10000},
    {35, 63, 10000},
    {50, 63, 10000},
    {52, 63, 10000},
    {60, 63, 10000},
    {61, 63, 10000},
    {70, 63, 10000},
    {75, 63, 10000},
    {80, 70, 11000},
    {86, 71, 11010},
    {89, 78, 11080},
    {90, 78, 11080},
    {100, 86, 12070},
    {120, 87, 12080},
});

/// The newest that both the device and its driver know. A driver compiles older PTX for any newer device.
Architecture architecture_for(const PtxTarget& target) {
  for (const Architecture& architecture : llvm::reverse(kArchitectures)) {
    if (architecture.compute_capability <= target.compute_capability &&
        architecture.first_driver <= target.driver_version) {
      return architecture;
    }
  }
  throw UserError(
      UserError::Kind::Refused,
      formatted("Kernels need compute capability 3.0 and a driver for CUDA 10.0 (version 410) or later. This is "
                "{0}.{1} with CUDA {2}.{3}. Update the driver, or use OpenCL or the CPU device.",
                target.compute_capability / 10, target.compute_capability % 10, target.driver_version / 1000,
                target.driver_version % 1000 / 10));
}

void lower_launch_values(const Signature& signature, llvm::Function& entry, DeviceSource& source) {
  llvm::Module& module = *entry.getParent();
  lower_addresses(module, signature, kernel::kGlobal);
  lower_calls(module, Intrinsic::Arguments, [&](llvm::IRBuilderBase&, llvm::CallInst&) { return entry.getArg(0); });
  lower_calls(module, Intrinsic::Position, [](llvm::IRBuilderBase& builder, llvm::CallInst& call) {
    constexpr std::array<id::ID, kernel::kPositionCount> kRegisters{
        id::nvvm_read_ptx_sreg_tid_x,    id::nvvm_read_ptx_sreg_tid_y,    id::nvvm_read_ptx_sreg_tid_z,
        id::nvvm_read_ptx_sreg_ctaid_x,  id::nvvm_read_ptx_sreg_ctaid_y,  id::nvvm_read_ptx_sreg_ctaid_z,
        id::nvvm_read_ptx_sreg_ntid_x,   id::nvvm_read_ptx_sreg_ntid_y,   id::nvvm_read_ptx_sreg_ntid_z,
        id::nvvm_read_ptx_sreg_nctaid_x, id::nvvm_read_ptx_sreg_nctaid_y, id::nvvm_read_ptx_sreg_nctaid_z};
    llvm::CallInst* read = builder.CreateIntrinsic(kRegisters.at(kernel::constant_operand(call, 0)), {});
    if (const std::optional<llvm::ConstantRange> range = call.getRange()) read->addRangeRetAttr(*range);
    return read;
  });

  source.static_shared_bytes = passes::static_shared_bytes(module);
  llvm::GlobalVariable* dynamic = nullptr;
  lower_calls(module, Intrinsic::DynamicShared, [&](llvm::IRBuilderBase& builder, llvm::CallInst&) {
    if (dynamic == nullptr) {
      dynamic = new llvm::GlobalVariable(module, llvm::ArrayType::get(builder.getInt8Ty(), 0), false,
                                         llvm::GlobalValue::ExternalLinkage, nullptr, "dynamic_shared", nullptr,
                                         llvm::GlobalValue::NotThreadLocal, kernel::kShared);
      dynamic->setAlignment(llvm::Align(16));
    }
    return builder.CreateAddrSpaceCast(dynamic, builder.getPtrTy());
  });
  source.uses_dynamic_shared = dynamic != nullptr;
}

/// The instruction saturates by itself. Only NaN needs care, and only where 64 bits take part.
void lower_saturating_casts(llvm::Function& function) {
  constexpr std::array<id::ID, 8> kCasts{id::nvvm_f2ui_rz, id::nvvm_f2i_rz, id::nvvm_f2ull_rz, id::nvvm_f2ll_rz,
                                         id::nvvm_d2ui_rz, id::nvvm_d2i_rz, id::nvvm_d2ull_rz, id::nvvm_d2ll_rz};
  for (llvm::IntrinsicInst* cast : passes::instructions_of<llvm::IntrinsicInst>(function)) {
    const bool is_signed = cast->getIntrinsicID() == id::fptosi_sat;
    if (!is_signed && cast->getIntrinsicID() != id::fptoui_sat) continue;
    llvm::Value* real = cast->getArgOperand(0);
    const bool is_double = real->getType()->isDoubleTy();
    const bool is_long = cast->getType()->isIntegerTy(64);
    if ((!is_double && !real->getType()->isFloatTy()) || (!is_long && !cast->getType()->isIntegerTy(32))) continue;
    llvm::IRBuilder<> builder(cast);
    llvm::Value* whole =
        builder.CreateIntrinsic(kCasts.at((4 * size_t{is_double}) + (2 * size_t{is_long}) + size_t{is_signed}), {real});
    if (is_double || is_long)
      whole = builder.CreateSelect(builder.CreateFCmpORD(real, real), whole,
                                   llvm::Constant::getNullValue(whole->getType()));
    cast->replaceAllUsesWith(whole);
    cast->eraseFromParent();
  }
}

void tune(llvm::Function& entry, passes::PassRunner& runner, const PtxTarget& target) {
  constexpr int kMaxUnrolledDepth = 3;
  const char* const tidy =
      "sroa,instcombine<no-verify-fixpoint>,simplifycfg,early-cse<memssa>,loop-mssa(licm),loop-simplify,lcssa";
  runner.run(entry, "loop-simplify,lcssa");
  for (int depth = 0; depth < kMaxUnrolledDepth && unroll_whole_loops(entry); ++depth) runner.run(entry, tidy);
  if (unroll_short_loops(entry)) runner.run(entry, tidy);
  runner.run(entry, "simplifycfg");
  merge_accesses(entry, runner);
  lower_saturating_casts(entry);
  if (target.compute_capability >= 75 && target.compute_capability <= 121) take_roots_quickly(entry);
}

}  // namespace

DeviceSource to_ptx(const kernel::PortableKernel& kernel, const Variant& variant, llvm::Module& module,
                    const PtxTarget& target) {
  const Architecture architecture = architecture_for(target);
  if (const auto calls = passes::warp_calls(passes::entry_of(module));
      !calls.empty() && architecture.compute_capability < 70) {
    kernel.refuse({{{kernel::RefusalCode::DeviceFeature,
                     "warp calls through CUDA",
                     {},
                     "Use its OpenCL driver, or a GPU of compute capability 7.0 or more."},
                    kernel.sources.chain_of(*calls.front())}});
  }
  attach_line_numbers(module, kernel.sources);
  const auto machine = target_machine_for(module, llvm::Triple("nvptx64-nvidia-cuda"),
                                          formatted("sm_{0}", architecture.compute_capability),
                                          formatted("+ptx{0}", architecture.ptx_version));
  passes::PassRunner runner(machine.get());
  DeviceSource source;
  static_cast<Regrouping&>(source) =
      passes::regroup(module, kernel.signature, variant, *machine, target.resident_threads);
  prove_checks_around_waits(passes::entry_of(module), runner);
  passes::hoist_checks(passes::entry_of(module), runner);
  llvm::IRBuilder<> types(module.getContext());
  llvm::Function& entry = *passes::change_type(passes::entry_of(module), types.getVoidTy(), types.getPtrTy());
  entry.setCallingConv(llvm::CallingConv::PTX_Kernel);
  entry.addParamAttr(
      0, llvm::Attribute::getWithByValType(module.getContext(),
                                           llvm::ArrayType::get(types.getInt8Ty(), kernel.signature.block_bytes)));
  entry.addParamAttr(0, llvm::Attribute::getWithAlignment(module.getContext(), llvm::Align(kBlockAlignment)));

  const std::array<uint32_t, 3> block = source.grid ? source.grid->threads : variant.block;
  if (!llvm::is_contained(block, 0))
    entry.addFnAttr("nvvm.maxntid", formatted("{0},{1},{2}", block[0], block[1], block[2]));

  source.entry = entry_symbol(kernel.name);
  entry.setName(source.entry);
  for (llvm::Function& function : module) lower_ptx_atomics(function);
  lower_ptx_collectives_and_faults(entry, block[0] * block[1] * block[2]);
  lower_launch_values(kernel.signature, entry, source);

  optimize(module, runner);
  if (is_huge(entry)) {
    // The back end's own optimisations grow faster than the code, and the driver optimises again.
    runner.run(entry, "infer-address-spaces");
    machine->setOptLevel(llvm::CodeGenOptLevel::None);
  } else {
    tune(entry, runner, target);
  }
  source.text = avoid_assembler_bugs(run_back_end(module, *machine, llvm::CodeGenFileType::AssemblyFile));
  if (kernel.recursion) source.stack_bytes = passes::estimate_stack_bytes(module);
  return source;
}

}  // namespace cilica::translator::targets
