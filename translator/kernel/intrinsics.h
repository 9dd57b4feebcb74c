// The operations that LLVM IR lacks. Front ends emit them as calls; passes and targets replace them.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/IRBuilder.h>

#include <optional>
#include <vector>

namespace cilica::translator::kernel {

enum class Intrinsic : uint8_t {
  // These are gone from a portable kernel.
  Allocate,        ///< ptr (i64 bytes): memory of the thread's own, distinct from every earlier result still in use.
  AllocateShared,  ///< ptr (i64 bytes, i1 one_per_source_line)
  Refuse,          ///< void (i32 refusal, ptr subject): fails the translation, unless it proves to be dead code.
  Unknown,         ///< ptr (): where refused code gets its values, so that later problems are found too.
  Variable,        ///< ptr (i32 parameter): a field of the host's. What is written there reaches the host.
  ReadOnly,        ///< ptr (ptr, i32 refusal): the same address, of a copy. A write through it is refused.
  LoopIndex,       ///< i32 (i32 which): how far this thread is into a loop's range.
  Raise,           ///< noreturn (i32 reason, i64 value, i64 limit, ptr text): a fault that has no site number yet.
  Outline,         ///< ptr (ptr, ptr): two literals as one, for the message of a fault. It cannot be read.
  Log,             ///< ptr (): where printed text goes.

  // These are left for the targets.
  Arguments,      ///< ptr (): the argument block.
  Report,         ///< ptr (): the stream's `Report`.
  Array,          ///< ptr (i32 parameter): the first element.
  Position,       ///< i32 (i32 `Position` + axis)
  DynamicShared,  ///< ptr ()
  Fault,          ///< noreturn (i32 site, i64 value, i64 limit)
  Barrier,        ///< void ()
  BarrierCount,   ///< i32 (i1)
  WarpBarrier,    ///< void ()
  Ballot,         ///< i32 (i1): over the lanes that make this call together.
  Shuffle,        ///< i32 (i32 value, i32 lane): a lane that does not make this call gives the caller's own value.
  Fence,          ///< void (i1 whole_device)
  MultiplyHigh,   ///< i64 (i64, i64), unsigned

  // Where a target without hardware support for it cuts the kernel.
  Yield,  ///< void (i1 is_barrier)
};

/// Add the axis, 0 to 2.
enum Position : uint8_t { kThreadIndex = 0, kBlockIndex = 3, kBlockSize = 6, kGridSize = 9, kPositionCount = 12 };

/// Numbered as NVPTX numbers them. Front ends use generic pointers alone.
enum AddressSpace : uint8_t { kGeneric = 0, kGlobal = 1, kShared = 3, kConstant = 4, kPrivate = 5 };

inline constexpr uint32_t kWarpSize = 32;
inline constexpr uint32_t kMaxBlockThreads = 1024;

llvm::CallInst* call(llvm::IRBuilderBase& builder, Intrinsic intrinsic, llvm::ArrayRef<llvm::Value*> arguments = {});
llvm::Value* position(llvm::IRBuilderBase& builder, unsigned which);
/// The thread's number within its block, x running fastest.
llvm::Value* linear_thread_index(llvm::IRBuilderBase& builder);
llvm::Value* threads_per_block(llvm::IRBuilderBase& builder);
/// The address of a byte of the argument block.
llvm::Value* argument_at(llvm::IRBuilderBase& builder, uint32_t offset);

std::optional<Intrinsic> intrinsic_of(const llvm::Value& value);
std::vector<llvm::CallInst*> calls_to(llvm::Module& module, Intrinsic intrinsic);
uint64_t constant_operand(const llvm::CallInst& call, unsigned index);

/// Gives the call's replacement, or null for a call without a result. The builder stands just before the call.
using Lowering = llvm::function_ref<llvm::Value*(llvm::IRBuilderBase&, llvm::CallInst&)>;
void lower_calls(llvm::Module& module, Intrinsic intrinsic, Lowering lowering);

}  // namespace cilica::translator::kernel
