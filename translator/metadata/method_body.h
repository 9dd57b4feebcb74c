#pragma once

#include <vector>

#include "metadata/byte_reader.h"
#include "metadata/schema.h"

namespace cilica::translator::metadata {

struct ExceptionClause {
  enum Kind : uint8_t { Catch = 0, Filter = 1, Finally = 2, Fault = 4 };

  Kind kind;
  uint32_t try_start;
  uint32_t try_end;
  uint32_t handler_start;
  uint32_t handler_end;

  [[nodiscard]] bool protects(uint32_t offset) const { return offset >= try_start && offset < try_end; }
  [[nodiscard]] bool handles(uint32_t offset) const { return offset >= handler_start && offset < handler_end; }
};

struct MethodBody {
  Bytes whole;  ///< From the header to the last clause.
  Bytes code;
  Token locals;
  std::vector<ExceptionClause> clauses;  ///< Innermost first.
};

/// ECMA-335 II.25.4. `bytes` starts at the method's header and may run past its end.
MethodBody parse_method_body(Bytes bytes);

}  // namespace cilica::translator::metadata
