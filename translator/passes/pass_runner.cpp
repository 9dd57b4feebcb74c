#include "passes/pass_runner.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>

#include "kernel/intrinsics.h"
#include "kernel/llvm_session.h"
#include "support/abandonable.h"

namespace cilica::translator::passes {
namespace {

llvm::PipelineTuningOptions tuning_for(const llvm::TargetMachine* target) {
  llvm::PipelineTuningOptions tuning;
  const bool is_cpu = target != nullptr && !target->getTargetTriple().isNVPTX();
  tuning.LoopVectorization = is_cpu;
  tuning.LoopInterleaving = is_cpu;
  // Packing a thread's own floats lengthens its chains of dependence: it made Mandelbrot 1.4 times slower. On ARMv7 it
  // would also flush denormals, which only the loop vectoriser knows to avoid.
  tuning.SLPVectorization = false;
  return tuning;
}

bool parse_own_pass(llvm::StringRef name, llvm::FunctionPassManager& passes,
                    llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
  if (name == "infer-from-generic") {
    passes.addPass(llvm::InferAddressSpacesPass(kernel::kGeneric));
  } else if (name == "indvars-without-widening") {
    passes.addPass(llvm::createFunctionToLoopPassAdaptor(llvm::IndVarSimplifyPass(false)));
  } else {
    return false;
  }
  return true;
}

/// Two passes take quadratic time or worse on thousands of index checks, and gain little there.
bool is_affordable(llvm::StringRef pass, llvm::Any unit) {
  constexpr size_t kMaxConstrainedBlocks = 400;
  constexpr unsigned kMaxMergingEdges = 1000;
  const auto* const* function = llvm::any_cast<const llvm::Function*>(&unit);
  if (function == nullptr) return true;
  if (pass == "ConstraintEliminationPass") return (*function)->size() <= kMaxConstrainedBlocks;
  return pass != "SimplifyCFGPass" || llvm::none_of(**function, [](const llvm::BasicBlock& block) {
           return block.hasNPredecessorsOrMore(kMaxMergingEdges) && !block.phis().empty();
         });
}

}  // namespace

struct PassRunner::State {
  explicit State(llvm::TargetMachine* target) : builder(target, tuning_for(target), std::nullopt, &instrumentation) {
    instrumentation.registerShouldRunOptionalPassCallback(is_affordable);
    // The PTX target unrolls later, and by more. A loop that LLVM has unrolled a little is past help.
    if (target != nullptr && target->getTargetTriple().isNVPTX())
      instrumentation.registerShouldRunOptionalPassCallback(
          [](llvm::StringRef pass, const llvm::Any&) { return pass != "LoopUnrollPass"; });
    builder.registerPipelineParsingCallback(parse_own_pass);
    // LLVM's own name for this, default<O2>, turns both vectorisers on whatever the tuning says.
    builder.registerPipelineParsingCallback([this](llvm::StringRef name, llvm::ModulePassManager& passes,
                                                   llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
      if (name != "tuned-o2") return false;
      passes.addPass(builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O2));
      return true;
    });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(call_graphs);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, call_graphs, modules);
  }

  void forget_analyses() {
    loops.clear();
    functions.clear();
    call_graphs.clear();
    modules.clear();
  }

  llvm::PassInstrumentationCallbacks instrumentation;
  llvm::PassBuilder builder;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graphs;
  llvm::ModuleAnalysisManager modules;
  llvm::StringMap<llvm::FunctionPassManager> parsed;
};

PassRunner::PassRunner(llvm::TargetMachine* target) : state_(std::make_unique<State>(target)) {}

PassRunner::~PassRunner() = default;

void PassRunner::run(llvm::Function& function, llvm::StringRef pipeline) {
  abandon_on_failure(state_, [&](State& state) {
    llvm::FunctionPassManager& passes = state.parsed[pipeline];
    if (passes.isEmpty()) kernel::require(state.builder.parsePassPipeline(passes, pipeline));
    passes.run(function, state.functions);
    state.forget_analyses();
  });
}

void PassRunner::run(llvm::Module& module, llvm::StringRef pipeline) {
  abandon_on_failure(state_, [&](State& state) {
    auto held = std::make_unique<llvm::ModulePassManager>();
    abandon_on_failure(held, [&](llvm::ModulePassManager& passes) {
      kernel::require(state.builder.parsePassPipeline(passes, pipeline));
      passes.run(module, state.modules);
    });
    state.forget_analyses();
  });
}

}  // namespace cilica::translator::passes
