#include "passes/regroup/regroup.h"

#include <bit>

#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/prepare.h"
#include "passes/regroup/coarsen.h"
#include "passes/regroup/join_rows.h"
#include "passes/regroup/merge_blocks.h"
#include "passes/regroup/one_for_many.h"
#include "passes/specialise.h"
#include "passes/stand_in.h"

namespace cilica::translator::passes {
namespace {

constexpr uint32_t kUsualBlock = 256;
constexpr uint32_t kMaxWidth = 16;

uint32_t block_threads(const Grid& grid) { return grid.threads[0] * grid.threads[1] * grid.threads[2]; }

/// Such a block leaves lanes of a warp idle, or is so small that a multiprocessor cannot hold enough of them.
bool has_poor_blocks(const Grid& grid) {
  const uint32_t threads = block_threads(grid);
  return threads < 2 * kernel::kWarpSize || (threads < kUsualBlock / 2 && threads % kernel::kWarpSize != 0);
}

/// Deals the threads along x out again, in blocks of about `threads` in all.
std::optional<Grid> resize_blocks(llvm::Function& entry, const Grid& grid, uint32_t threads) {
  const uint32_t all = grid.blocks[0] * grid.threads[0];
  const uint32_t along_x = std::min(std::bit_floor(threads / (grid.threads[1] * grid.threads[2])), std::bit_floor(all));
  if (along_x == 0 || along_x == grid.threads[0] || all > INT32_MAX - along_x) return std::nullopt;
  llvm::Value* index = nullptr;
  stand_in(entry, [&](llvm::IRBuilderBase& builder) {
    llvm::Value* first =
        builder.CreateMul(kernel::position(builder, kernel::kBlockIndex), builder.getInt32(along_x), "", true, true);
    index = builder.CreateAdd(first, kernel::position(builder, kernel::kThreadIndex), "", true, true);
    llvm::Value* block = builder.CreateUDiv(index, builder.getInt32(grid.threads[0]));
    return Indices{{kernel::kBlockIndex, block},
                   {kernel::kThreadIndex, builder.CreateURem(index, builder.getInt32(grid.threads[0]))}};
  });
  if (all % along_x != 0) return_at(index, all);
  Grid resized = grid;
  resized.blocks[0] = llvm::divideCeil(all, along_x);
  resized.threads[0] = along_x;
  return resized;
}

/// A thread of a matrix product does best with about as many rows as columns, for as long as the device stays full.
uint32_t choose_rows(uint64_t fills) { return fills >= 8 ? 4 : fills >= 2 ? 2 : 1; }

Rivals rivals_of(const Arrangement& chosen, const Grid& grid, bool can_coarsen) {
  Rivals rivals;
  const auto add = [&](uint32_t rows, uint32_t width, uint32_t threads) {
    const Arrangement rival{rows, width, threads};
    if (rival != chosen && !llvm::is_contained(rivals.all(), rival)) rivals.list.at(rivals.count++) = rival;
  };
  const auto [rows, width, threads] = chosen;
  add(1, 1, 0);
  if (width > 1) add(rows, width / 2, threads);
  if (can_coarsen && width < kMaxWidth) add(rows, 2 * width, threads);
  if (rows > 1) add(2 * rows, width, threads);
  if (grid.threads[0] >= kUsualBlock) add(rows, width, grid.threads[0] > kUsualBlock ? kUsualBlock : kUsualBlock / 2);
  return rivals;
}

}  // namespace

Regrouping regroup(llvm::Module& module, const Signature& signature, const Variant& variant,
                   llvm::TargetMachine& machine, uint64_t resident_threads) {
  const std::optional<Grid> own = known_grid(variant);
  if (!own || signature.prints || threads_cooperate(module) || lanes::obstacle_in_module(module) != nullptr ||
      lanes::obstacle_in_code(entry_of(module)) != nullptr) {
    return {};
  }
  Regrouping result;
  const auto current = [&] { return result.grid.value_or(*own); };
  const auto take = [&](const std::optional<Grid>& grid) {
    if (!grid) return false;
    specialise_grid(entry_of(module), *grid);
    result.grid = grid;
    return true;
  };
  const uint64_t fills = thread_count(*own) / resident_threads;
  const bool blocks_must_wait = thread_count(*own) / block_threads(*own) > resident_threads / (2 * kernel::kWarpSize);
  const Arrangement wanted = variant.arrangement.value_or(
      Arrangement{choose_rows(fills), 0, has_poor_blocks(*own) && blocks_must_wait ? kUsualBlock : 0});

  Arrangement made;
  const auto resize = [&] {
    if (wanted.block_threads != 0 && take(resize_blocks(entry_of(module), current(), wanted.block_threads)))
      made.block_threads = wanted.block_threads;
  };
  // The other steps need a good block to start from, and cannot see through a resizing of one.
  if (has_poor_blocks(*own)) resize();
  Variant resized = variant;
  resized.grid = current().blocks;
  resized.block = current().threads;
  if (take(merge_blocks(module, signature, resized, resident_threads))) return result;

  if (wanted.rows > 1 && take(join_rows(module, current(), wanted.rows, machine))) made.rows = wanted.rows;
  Coarsening coarse;
  // Rows that share their reads keep a device busy with fewer threads.
  const uint64_t fewest_threads = made.rows > 1 ? resident_threads / 2 : resident_threads;
  if (variant.arrays_are_aligned && wanted.width != 1)
    coarse = coarsen(module, current(), wanted.width, machine, fewest_threads);
  if (take(coarse.grid)) made.width = coarse.width;
  if (!has_poor_blocks(*own)) resize();

  if (!variant.arrangement) result.rivals = rivals_of(made, *own, coarse.is_possible);
  return result;
}

}  // namespace cilica::translator::passes
