#include "kernel/refusal.h"

#include <set>
#include <tuple>

#include "support/errors.h"
#include "translator/refusal_error.h"

namespace cilica::translator::kernel {
namespace {

struct Wording {
  const char* problem;
  const char* advice;
};

Wording wording_for(RefusalCode code) {
  switch (code) {
    case RefusalCode::HeapObject:
      return {"{0} needs the heap, which a kernel does not have.", "Use a struct, or an array of fixed size."};
    case RefusalCode::LibraryMember:
      return {"{0} is not available in kernels.",
              "Call it on the host and pass the result, or write it as a plain loop."};
    case RefusalCode::Catch:
      return {"{0} cannot run in a kernel.", "Test the condition first; an uncaught exception reaches the host."};
    case RefusalCode::Instruction:
      return {"The IL instruction {0} is not supported in kernels.", "Move this work to the host."};
    case RefusalCode::Type:
      return {"The type {0} is not available in kernels.", "Use numbers, structs and arrays of them."};
    case RefusalCode::KernelSignature:
      return {"{0}.", "A kernel is a static void method; the helpers that it calls can be of any kind."};
    case RefusalCode::ParameterType:
      return {"The parameter {0} cannot be passed to a kernel.",
              "Pass numbers, structs, or arrays of rank 1 to 3 whose elements hold no references."};
    case RefusalCode::FieldType:
      return {"The {0} cannot be read by a kernel.",
              "Use numbers, structs, or arrays of rank 1 to 3 whose elements hold no references."};
    case RefusalCode::FieldWrite:
      return {"A kernel cannot change the {0}, which is or holds a reference.",
              "Write to its elements, or to a local copy."};
    case RefusalCode::VariableSize:
      return {"The size of {0} is not known before the launch.",
              "Give it a constant size, or pass an array to the kernel."};
    case RefusalCode::StoredAllocation:
      return {"{0} is made in a loop and kept inside another array or object.", "Make it before the loop."};
    case RefusalCode::VirtualCall:
      return {"The call to {0} depends on an object's type at run time.",
              "Use a struct, through a generic parameter with a constraint."};
    case RefusalCode::NoBody:
      return {"{0} has no IL: it is native or abstract.", "Write it in a .NET language."};
    case RefusalCode::MissingAssembly:
      return {"The kernel uses {0}, which was not found.", "Put that assembly beside the kernel's."};
    case RefusalCode::RecursionOnOpenCl:
      return {"OpenCL has no recursion, and this is recursive: {0}.",
              "Write it as a loop, or use CUDA or the CPU device."};
    case RefusalCode::InsideRecursion:
      return {"A recursive method cannot use {0}.", "Do that in its caller."};
    case RefusalCode::DeviceFeature:
      return {"This device does not support {0}.", "Use 32-bit types here, or another device."};
    case RefusalCode::Limit:
      return {"The kernel is past a limit: {0}.", "Make it smaller, or split it."};
    case RefusalCode::ComputedText:
      return {"{0} needs a string that is built at run time, which a kernel can only print.", "Work on a char array."};
  }
  internal_error("unknown refusal code");
}

}  // namespace

void refuse(const std::string& kernel_name, const SourceMap& sources, const std::vector<PlacedRefusal>& refusals) {
  constexpr size_t kMaxListed = 50;
  std::string message = formatted("The kernel {0} cannot be translated.", kernel_name);
  std::set<std::tuple<std::string, uint32_t, uint32_t>> listed;
  std::vector<Problem> problems;
  for (const auto& [refusal, place] : refusals) {
    const CallChain chain = place.empty() ? sources.start() : place;
    const SourceLine at = chain.empty() ? SourceLine() : sources.line(chain.front());
    const Wording wording = wording_for(refusal.code);
    const std::string problem = formatted(wording.problem, refusal.subject);
    const uint32_t function = chain.empty() ? 0 : chain.front().function;
    const bool has_cause = !refusal.cause.empty();
    if (!listed.emplace(has_cause ? refusal.cause : problem, function, has_cause ? 0 : at.line).second) continue;
    if (listed.size() > kMaxListed) {
      message += "\nThere are more problems than these.";
      break;
    }
    message += "\n";
    if (at.line != 0) message += formatted("{0}({1},{2}): ", at.file, at.line, at.column);
    message += formatted("error CIL{0:d3}: ", static_cast<int>(refusal.code));
    const char* advice = refusal.advice != nullptr ? refusal.advice : wording.advice;
    const std::string callers = sources.describe(chain);
    message += formatted("{0} {1}{2}", problem, advice, callers);
    problems.push_back({static_cast<uint32_t>(refusal.code), at.line != 0 ? at.file : "", at.line, at.column, problem,
                        advice, callers.empty() ? callers : callers.substr(1)});
  }
  throw RefusalError(message, std::move(problems));
}

}  // namespace cilica::translator::kernel
