#pragma once

#include "backends/backend.h"
#include "backends/cuda/cuda_context.h"

namespace cilica::backend::cuda {

/// Launches as a CUDA graph. It is built node by node, since capturing a stream would make another thread's wait for
/// the device fail.
class CudaGraph final : public Batch {
 public:
  CudaGraph(Context& context, std::span<const CodeLaunch> launches);
  ~CudaGraph() override;

  void launch(StreamHandle stream) const;

 private:
  Context& context_;
  ExecutableHandle executable_ = nullptr;
};

}  // namespace cilica::backend::cuda
