#pragma once

#include <map>

#include "cil/members.h"
#include "kernel/draft.h"

namespace cilica::translator::cil {

class HostValues;

/// One kernel's journey from IL: the methods that it reaches, each met once.
class Translation {
 public:
  Translation(Universe& universe, kernel::Draft& draft, ObjectInspector inspector);
  Translation(const Translation&) = delete;
  Translation& operator=(const Translation&) = delete;
  ~Translation();

  [[nodiscard]] Universe& universe() const { return universe_; }
  [[nodiscard]] kernel::Draft& draft() const { return draft_; }
  [[nodiscard]] HostValues& host_values() const { return *host_values_; }

  /// Declares the method's function. `emit_pending` gives it its body.
  llvm::Function* function_for(const Method& method);
  void emit_pending();
  [[nodiscard]] bool has_pending() const { return !pending_.empty(); }

  /// Everything that the function takes in IL's terms: `this` first, then the parameters.
  Types argument_types(const Method& method);
  /// Arrays and most structs are passed piece by piece: a call that is given no address of its caller's can be a tail
  /// call. Empty for a type that is passed as `register_type` holds it.
  llvm::ArrayRef<kernel::Piece> passed_pieces(const Type& type);
  /// A result in memory comes through a leading pointer.
  llvm::FunctionType* function_type(const Type& result, llvm::ArrayRef<const Type*> arguments);
  llvm::Type* register_type(const Type& type);

  /// A number that is the same for equal types, and never 0.
  uint32_t type_id(const Type& type);

 private:
  Universe& universe_;
  kernel::Draft& draft_;
  std::map<Method, llvm::Function*> functions_;
  std::vector<std::pair<Method, llvm::Function*>> pending_;
  std::unique_ptr<HostValues> host_values_;
  std::map<const Type*, uint32_t> type_ids_;
};

kernel::SourceFunction source_of(const Universe& universe, const Method& method);

}  // namespace cilica::translator::cil
