#include "cil/library_advice.h"

#include <array>

namespace cilica::translator::cil {
namespace {

struct Topic {
  std::string_view prefix;
  const char* advice;
};

constexpr const char* kSequences = "Write LINQ queries and iterators as plain loops over an array or a span.";
constexpr const char* kInputAndOutput = "Do input and output on the host, and pass the data in an array.";

/// The first that matches counts.
constexpr std::array kTopics{
    Topic{"System.Linq.", kSequences},
    Topic{"System.Collections.IEnumera", kSequences},
    Topic{"System.Collections.Generic.IEnumera", kSequences},
    Topic{"System.Collections.", "Use an array of fixed size and a count, or pass an array to the kernel."},
    Topic{"System.Text.", "Work on a char array, or build the text on the host."},
    Topic{"System.IO.", kInputAndOutput},
    Topic{"System.Net.", kInputAndOutput},
    Topic{"System.Threading.Monitor", "A kernel cannot take a lock. Use Interlocked or Atomic, or a barrier."},
    Topic{"System.Threading.Tasks.", "A kernel has no tasks and no async methods. Call a plain method."},
    Topic{"System.Decimal", "Use double, or a long that counts the smallest unit."},
    Topic{"System.Random", "Keep a generator's state in a struct, seeded from the thread's index."},
};

}  // namespace

const char* advice_instead_of(std::string_view type_name) {
  // The classes that C# and VB write for an iterator.
  for (const std::string_view mark : {">d__", "VB$StateMachine_"}) {
    if (type_name.find(mark) != std::string_view::npos) return kSequences;
  }
  for (const Topic& topic : kTopics) {
    if (type_name.starts_with(topic.prefix)) return topic.advice;
  }
  return nullptr;
}

}  // namespace cilica::translator::cil
