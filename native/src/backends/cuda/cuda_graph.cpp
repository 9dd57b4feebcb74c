#include "backends/cuda/cuda_graph.h"

#include "backends/cuda/cuda_code.h"

namespace cilica::backend::cuda {

CudaGraph::CudaGraph(Context& context, std::span<const CodeLaunch> launches) : context_(context) {
  constexpr std::string_view kAction = "build a graph";
  const Context::Scope cuda(context);
  GraphHandle graph = nullptr;
  cuda.check(cuda->cuGraphCreate(&graph, 0), kAction);
  const std::unique_ptr<OpaqueGraph, Result (*)(GraphHandle)> owner(graph, cuda->cuGraphDestroy);
  NodeHandle last = nullptr;
  for (const auto& [code, launch] : launches) {
    CudaCode::Values values;
    const KernelCall call = static_cast<CudaCode&>(code).call_for(cuda, launch, values);
    NodeHandle node = nullptr;
    cuda.check(cuda->cuGraphAddKernelNode(&node, graph, &last, last != nullptr ? 1 : 0, &call), kAction);
    last = node;
  }
  cuda.check(cuda->cuGraphInstantiate(&executable_, graph, nullptr, nullptr, 0), kAction);
}

CudaGraph::~CudaGraph() {
  // The driver frees one that is still running when it ends.
  context_.clean_up([&](const Context::Scope& cuda) { cuda->cuGraphExecDestroy(executable_); });
}

void CudaGraph::launch(StreamHandle stream) const {
  const Context::Scope cuda(context_);
  cuda.check(cuda->cuGraphLaunch(executable_, stream), "launch a graph");
}

}  // namespace cilica::backend::cuda
