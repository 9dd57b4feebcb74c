#pragma once

#include <set>

#include "cil/members.h"
#include "recording/contents.h"

namespace cilica::translator::recording {

/// Copies what kernels may need out of their assemblies. It reads the IL and does not translate it, so it follows the
/// branches that this host would skip, and takes more than today's translator asks for.
class Recorder {
 public:
  /// The caller holds the universe's lock.
  void add_kernel(cil::Universe& universe, const cil::Method& kernel);

  /// The static fields of plain data, and the arrays of it, that the kernels' code names on any branch.
  [[nodiscard]] const std::set<StaticName>& statics() const { return statics_; }

  Contents finish();

 private:
  class Walk;

  struct Source {
    std::shared_ptr<const metadata::AssemblySource> source;
    std::shared_ptr<RecordedAssembly> copy;
  };

  /// The assembly's place in `sources_`.
  uint32_t add_assembly(const cil::Assembly& assembly);

  std::vector<Source> sources_;
  std::map<const cil::Assembly*, uint32_t> places_;
  std::vector<RecordedKernel> kernels_;
  std::set<StaticName> statics_;
};

}  // namespace cilica::translator::recording
