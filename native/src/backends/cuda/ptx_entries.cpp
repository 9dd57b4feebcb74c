#include "backends/cuda/ptx_entries.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "backends/source_tokens.h"

namespace cilica::backend::cuda {
namespace {

struct PtxType {
  std::string_view name;
  uint32_t size;
  std::optional<cilica_type> type;
};

constexpr std::array<PtxType, 16> kTypes = {{
    {".b8", 1, {}},
    {".b16", 2, {}},
    {".b32", 4, {}},
    {".b64", 8, {}},
    {".b128", 16, {}},
    {".s8", 1, CILICA_TYPE_INT8},
    {".s16", 2, CILICA_TYPE_INT16},
    {".s32", 4, CILICA_TYPE_INT32},
    {".s64", 8, CILICA_TYPE_INT64},
    {".u8", 1, CILICA_TYPE_INT8},
    {".u16", 2, CILICA_TYPE_INT16},
    {".u32", 4, CILICA_TYPE_INT32},
    {".u64", 8, CILICA_TYPE_INT64},
    {".f16", 2, {}},
    {".f32", 4, CILICA_TYPE_FLOAT32},
    {".f64", 8, CILICA_TYPE_FLOAT64},
}};

/// Reads a declaration such as `.param .align 8 .b8 name[24]`.
SourceParameter read_parameter(std::span<const std::string_view> words) {
  SourceParameter parameter;
  parameter.takes_value = true;
  parameter.has_sign = false;  // Compilers declare signed integers as .u32 too.
  const auto bracket = std::ranges::find(words, "[");
  if (bracket != words.begin()) parameter.name = *(bracket - 1);
  for (const PtxType& type : kTypes) {
    if (std::ranges::find(words, type.name) == words.end()) continue;
    parameter.type_name = type.name;
    parameter.size = type.size;
    parameter.type = type.type;
  }
  if (words.end() - bracket > 1) {
    const std::string count(*(bracket + 1));
    parameter.size *= static_cast<uint32_t>(std::strtoul(count.c_str(), nullptr, 0));
    parameter.type_name += "[" + count + "]";
    parameter.type.reset();
  } else {
    parameter.takes_array = parameter.size == sizeof(void*) && !parameter.type_name.starts_with(".f");
  }
  return parameter;
}

}  // namespace

PtxEntries read_ptx_entries(std::string_view ptx) {
  const std::vector<std::string_view> tokens = split_into_tokens(ptx);
  PtxEntries entries;
  for (auto token = tokens.begin(); tokens.end() - token > 2; ++token) {
    if (*token != ".entry") continue;
    std::vector<SourceParameter> parameters;
    if (token[2] == "(") {
      const auto close = std::find(token + 2, tokens.end(), ")");
      for (auto separator = token + 2; close - separator > 1;) {
        const auto next = std::find(separator + 1, close, ",");
        parameters.push_back(read_parameter({separator + 1, next}));
        separator = next;
      }
    }
    entries[std::string(token[1])] = std::move(parameters);
  }
  return entries;
}

}  // namespace cilica::backend::cuda
