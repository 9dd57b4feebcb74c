// Through the Fortran interface, which takes everything by address.
#include <cstring>

#include "core/graph.h"
#include "maths/blas.h"
#include "maths/vendor_library.h"
#include "maths/word_call.h"
#include "platform/host_memory.h"

namespace cilica::maths {
namespace {

using Kind = BlasArgument::Kind;
using Function = void (*)();

template <typename Real>
struct Complex {
  Real real;
  Real imaginary;
};

template <typename Result>
void call_for_result(const WordCall& words, Function function, BlasArgument& result) {
  const auto value = words.to<Result>(function);
  std::memcpy(result.bytes.data(), &value, sizeof value);
}

template <typename AddressOf>
void invoke(Function function, BlasCall& call, AddressOf address_of) {
  WordCall words;
  for (BlasArgument& each : call.arguments) {
    if (each.kind == Kind::Array) words.add(address_of(each));
    if (each.kind == Kind::Scalar) words.add(each.bytes.data());
    // A letter is the first byte of its integer, on a little-endian machine.
    if (each.kind == Kind::Option || each.kind == Kind::Integer) words.add(&each.integer);
  }
  // Fortran passes the lengths of strings last.
  for (const BlasArgument& each : call.arguments) {
    if (each.kind == Kind::Option) words.add(1);
  }
  BlasArgument& last = call.arguments.back();
  const bool is_double = call.real.type == CILICA_TYPE_FLOAT64;
  if (last.kind != Kind::Result) return words.to<void>(function);
  if (last.code == 'i') return call_for_result<int32_t>(words, function, last);
  if (last.code == 'e' && call.is_complex)
    return (is_double ? call_for_result<Complex<double>> : call_for_result<Complex<float>>)(words, function, last);
  (is_double ? call_for_result<double> : call_for_result<float>)(words, function, last);
}

/// Arrays of one buffer may interleave, so they share one copy.
void invoke_on_copies(Function function, BlasCall& call, Stream& stream) {
  struct Copy {
    uint64_t start = UINT64_MAX;
    uint64_t end = 0;
    platform::HostMemory memory;
  };
  std::map<Buffer*, Copy> copies;
  for (const BlasArgument& each : call.arguments) {
    if (!each.array.buffer) continue;
    Copy& copy = copies[each.array.buffer.get()];
    copy.start = std::min(copy.start, each.array.offset);
    copy.end = std::max(copy.end, each.array.offset + each.array.bytes());
  }
  for (auto& [buffer, copy] : copies) {
    copy.memory = platform::HostMemory(copy.end - copy.start, false);
    buffer->read(stream, copy.start, copy.memory.data(), copy.memory.size());
  }
  const auto address_of = [&](const BlasArgument& each) -> std::byte* {
    const auto found = copies.find(each.array.buffer.get());
    return found == copies.end() ? nullptr : found->second.memory.data() + (each.array.offset - found->second.start);
  };
  invoke(function, call, address_of);
  for (const BlasArgument& each : call.arguments) {
    if (each.is_written && each.array.buffer)
      each.array.buffer->write(stream, each.array.offset, address_of(each), each.array.bytes());
  }
}

}  // namespace

bool try_openblas(const algorithms::Job& job, const std::shared_ptr<BlasCall>& call) {
  const platform::SharedLibrary* library = vendor_library(platform::Driver::OpenBlas);
  Function function = nullptr;
  if (library != nullptr) library->try_bind(function, (call->name + "_").c_str());
  if (function == nullptr) return false;
  if (!job.device().is_host()) {
    job.refuse_graph();
    invoke_on_copies(function, *call, job.stream());
    return true;
  }
  submit(job.stream(), [function, call](const Stream::Turn& turn) {
    invoke(function, *call,
           [&](const BlasArgument& each) { return static_cast<intptr_t>(each.array.address_on(turn)); });
  });
  return true;
}

}  // namespace cilica::maths
