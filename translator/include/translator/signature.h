// What a translated kernel takes. On every target the arguments travel as one block of bytes, laid out here once for
// both the code that packs it and the code that reads it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace cilica::translator {

/// The values are those of `cilica_type`.
enum class ValueType : uint8_t {
  Struct,
  Bool,
  Char16,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64,
};

/// The start of every argument block.
struct BlockHeader {
  uint64_t report_address;  ///< Of the stream's `Report`. On OpenCL, 0.
  uint32_t kernel_id;       ///< Any number; a fault hands it back.
  uint32_t dynamic_shared_bytes;
};

/// An array in the argument block. Only the first `rank` lengths are stored.
struct ArraySlot {
  uint64_t address;  ///< On OpenCL, the offset in bytes within the buffer that is passed beside the block.
  std::array<uint64_t, 3> lengths;

  /// The first length of a field that is null. Kernels read lengths as 32 bits, so it is empty too.
  static constexpr uint64_t kNull = uint64_t{1} << 32;

  static constexpr uint32_t bytes(uint32_t rank) { return 8 * (1 + rank); }
};

inline constexpr uint32_t kBlockAlignment = 16;
/// CUDA's limit on drivers before 12.1. The translator refuses a kernel that needs more.
inline constexpr uint32_t kMaxBlockBytes = 4096;
/// Kernels count elements in an `int`: no length, and no array's product of lengths, may be above this.
inline constexpr uint64_t kMaxArrayElements = INT32_MAX;

/// The part of a loop that one launch runs. It follows the header in the argument block of a loop body.
struct LoopRange {
  std::array<int64_t, 3> first;
  std::array<uint32_t, 3> count;
  uint32_t padding;
};

inline constexpr uint32_t kLoopRangeOffset = sizeof(BlockHeader);

struct FieldStep {
  std::string name;
  uint32_t token;

  bool operator==(const FieldStep&) const = default;
};

/// As `cilica_member`.
struct Member {
  std::string name;
  std::string type_name;
  ValueType type = ValueType::Struct;
  uint32_t size = 0;
  uint32_t offset = 0;
  uint32_t count = 1;
  uint32_t field_count = 0;
};

/// A number, a plain struct or an array that the host passes. It is found by following `path` from its origin.
struct Parameter {
  /// The values are those of `cilica_parameter_origin`.
  enum class Origin : uint8_t { Argument, StaticField, Target };
  /// The values are those of `cilica_parameter_role`.
  enum class Role : uint8_t { Value, Variable, Presence, Rows, RowTable };

  std::string name;
  std::string type_name;
  Origin origin = Origin::Argument;
  Role role = Role::Value;
  uint32_t argument = 0;       ///< Which of the declared ones, for that origin.
  std::string declaring_type;  ///< Of the static field that is the path's first step.
  std::vector<FieldStep> path;
  ValueType type = ValueType::Struct;
  uint32_t size = 0;       ///< Of the value, or of one element.
  uint32_t alignment = 1;  ///< That the kernel assumes of an array's address.
  uint32_t rank = 0;       ///< 0 for a value.
  uint32_t offset = 0;     ///< Of the value or the `ArraySlot` in the argument block.
  bool may_be_written = false;
  bool is_nullable = false;
  std::vector<Member> members;  ///< A .NET struct and its fields, depth first.
};

struct Signature {
  std::vector<Parameter> parameters;
  uint32_t block_bytes = sizeof(BlockHeader);  ///< A multiple of `kBlockAlignment`.
  uint32_t loop_rank = 0;                      ///< The number of a loop body's indices; 0 for any other kernel.
  bool has_long_indices = false;
  std::array<uint32_t, 3> loop_index_on_axis{};  ///< Which index goes along x, y and z.
  bool prints = false;                           ///< If so, the last parameter is the stream's log: see log.h.

  /// The parameters for which a launch is given arguments.
  [[nodiscard]] std::span<const Parameter> given() const {
    return {parameters.data(), parameters.size() - (prints ? 1 : 0)};
  }
};

}  // namespace cilica::translator
