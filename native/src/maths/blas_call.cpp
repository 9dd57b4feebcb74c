#include "maths/blas_call.h"

#include <cctype>

#include "core/argument_checks.h"

namespace cilica::maths {
namespace {

using algorithms::Array;
using algorithms::Element;
using Kind = BlasArgument::Kind;

/// A routine's parameters are in the order of the reference BLAS, one letter each.
///
///   t T    transposes     u  triangle     d  diagonal     s  side
///   m n k  sizes          l L  bands below and above the diagonal
///   a b    scalars        r  a real one     h  five reals     E R H  the same three, written
///   x y    vectors        A B C  matrices   P  a packed triangle     :  the increment or leading dimension
///   e f i  a result: an element, a real, an index
struct Routine {
  std::string_view family;
  std::string_view prefixes;
  std::string_view parameters;
  std::string_view written;
};

constexpr auto kRoutines = std::to_array<Routine>({
    {"amax", " is id ic iz ", "nx:i", ""},     {"amin", " is id ic iz ", "nx:i", ""},
    {"asum", " s d sc dz ", "nx:f", ""},       {"nrm2", " s d sc dz ", "nx:f", ""},
    {"axpy", " s d c z ", "nax:y:", "y"},      {"copy", " s d c z ", "nx:y:", "y"},
    {"swap", " s d c z ", "nx:y:", "xy"},      {"dot", " s d ", "nx:y:e", ""},
    {"dotu", " c z ", "nx:y:e", ""},           {"dotc", " c z ", "nx:y:e", ""},
    {"scal", " s d c z ", "nax:", "x"},        {"scal", " cs zd ", "nrx:", "x"},
    {"rot", " s d cs zd ", "nx:y:rr", "xy"},   {"rot", " c z ", "nx:y:ra", "xy"},
    {"rotg", " s d c z ", "EERE", ""},         {"rotm", " s d ", "nx:y:h", "xy"},
    {"rotmg", " s d ", "RRRrH", ""},           {"gbmv", " s d ", "tmnlLaA:x:by:", "y"},
    {"gemv", " s d c z ", "tmnaA:x:by:", "y"}, {"ger", " s d ", "mnax:y:A:", "A"},
    {"sbmv", " s d ", "unkaA:x:by:", "y"},     {"spmv", " s d ", "unaPx:by:", "y"},
    {"spr", " s d ", "unax:P", "P"},           {"spr2", " s d ", "unax:y:P", "P"},
    {"symv", " s d ", "unaA:x:by:", "y"},      {"syr", " s d ", "unax:A:", "A"},
    {"syr2", " s d ", "unax:y:A:", "A"},       {"tbmv", " s d ", "utdnkA:x:", "x"},
    {"tbsv", " s d ", "utdnkA:x:", "x"},       {"tpmv", " s d ", "utdnPx:", "x"},
    {"tpsv", " s d ", "utdnPx:", "x"},         {"trmv", " s d ", "utdnA:x:", "x"},
    {"trsv", " s d ", "utdnA:x:", "x"},        {"gemm", " s d c z ", "tTmnkaA:B:bC:", "C"},
    {"symm", " s d ", "sumnaA:B:bC:", "C"},    {"syrk", " s d ", "utnkaA:bC:", "C"},
    {"syr2k", " s d ", "utnkaA:B:bC:", "C"},   {"trmm", " s d ", "sutdmnaA:B:", "B"},
    {"trsm", " s d ", "sutdmnaA:B:", "B"},
});

bool is_in(std::string_view letters, char code) { return letters.find(code) != std::string_view::npos; }

const Routine& find_routine(std::string_view name) {
  for (const Routine& routine : kRoutines) {
    if (name.ends_with(routine.family) &&
        routine.prefixes.find(fmt::format(" {} ", name.substr(0, name.size() - routine.family.size()))) !=
            std::string_view::npos)
      return routine;
  }
  fail(CILICA_ERROR_NOT_FOUND, "There is no BLAS routine '{}'. Name one in small letters, as in 'sgemm'.", name);
}

struct Shape {
  uint64_t rows;
  uint64_t columns;
};

/// A vector is one row.
Shape shape_of(const BlasCall& call, const Routine& routine, char code) {
  const auto has = [&](char each) { return is_in(routine.parameters, each); };
  const auto size = [&](char each) { return has(each) ? static_cast<uint64_t>(call.at(each).integer) : 0; };
  const auto turned = [&](char option, Shape plain) {
    return call.at(option).integer == 'N' ? plain : Shape{plain.columns, plain.rows};
  };
  const uint64_t n = size('n');
  const uint64_t m = has('m') ? size('m') : n;
  const uint64_t k = size('k');
  if (code == 'P') return {n * (n + 1) / 2, 1};
  if (code == 'x' || code == 'y') {
    const bool runs_down = has('t') ? (code == 'y') == (call.at('t').integer == 'N') : code == 'x';
    return {1, runs_down ? m : n};
  }
  if (code == 'C') return {m, n};
  if (has('T')) return code == 'A' ? turned('t', {m, k}) : turned('T', {k, n});
  if (has('s')) return code == 'B' ? Shape{m, n} : call.at('s').integer == 'L' ? Shape{m, m} : Shape{n, n};
  if (has('C')) return turned('t', {n, k});
  if (has('l')) return {size('l') + size('L') + 1, n};
  return has('k') ? Shape{k + 1, n} : Shape{m, n};
}

/// Cuts the array down to what the routine reaches.
void fit(BlasCall& call, const Routine& routine, BlasArgument& argument) {
  const auto [rows, columns] = shape_of(call, routine, argument.code);
  const int64_t step = argument.code == 'P' ? 0 : call.step_of(argument.code);
  if (is_in("xy", argument.code)) {
    const bool may_go_back = is_in(routine.parameters, 'y') || routine.parameters.size() > 4;
    if (step == 0 || (step < 0 && !may_go_back)) reject("The increment of {} cannot be {}.", argument.code, step);
  } else if (argument.code != 'P' && step < static_cast<int64_t>(std::max<uint64_t>(rows, 1))) {
    reject("The leading dimension of {} is {}, and must be at least {}.", argument.code, step,
           std::max<uint64_t>(rows, 1));
  }
  const uint64_t reach = rows == 0 || columns == 0 ? 0 : ((columns - 1) * static_cast<uint64_t>(std::abs(step))) + rows;
  if (reach > argument.array.count)
    reject("{} needs {} elements for these sizes, and has {}.", argument.code, reach, argument.array.count);
  if (reach > INT32_MAX) reject("{} spans {} elements, and BLAS counts up to {}.", argument.code, reach, INT32_MAX);
  argument.array.count = reach;
  if (reach == 0) argument.array.buffer = nullptr;
  argument.has_no_gaps = reach == rows * columns;
}

void check_arrays(BlasCall& call, const Routine& routine) {
  // Arrays with gaps may interleave, as two rows of one matrix do.
  std::vector<const BlasArgument*> solid;
  for (BlasArgument& each : call.arguments) {
    if (each.kind == Kind::Array) fit(call, routine, each);
    if (each.has_no_gaps) solid.push_back(&each);
  }
  const bool is_by_element = routine.parameters.front() == 'n';
  for (const BlasArgument* written : solid) {
    for (const BlasArgument* other : solid) {
      const bool is_same = is_by_element && written->array.offset == other->array.offset &&
                           call.step_of(written->code) == call.step_of(other->code);
      if (written != other && written->is_written && !is_same && written->array.overlaps(other->array))
        reject("{} is written, and overlaps {}. Give it an array of its own.", written->code, other->code);
    }
  }
}

BlasArgument read(const algorithms::Job& job, const BlasCall& call, char code, const cilica_argument& given) {
  const std::string what = fmt::format("argument {} of {}", call.arguments.size() + 1, call.name);
  const auto reals = [&](uint32_t count) {
    return count == 1 ? call.real : Element::of(CILICA_TYPE_STRUCT, count * call.real.size, call.real.size);
  };
  const Element element = reals(call.is_complex ? 2 : 1);
  const Element integer = Element::number(CILICA_TYPE_INT32);
  if (is_in("xyABCP", code)) {
    const Array array = job.array(&given, what.c_str());
    if (!array.element.is_like(element))
      reject("{} must hold {}, and holds {}.", code, element.describe(), array.element.describe());
    return {.code = code, .kind = Kind::Array, .array = array.as(element)};
  }
  if (is_in("abrhERHefi", code)) {
    const Element type = is_in("abEe", code) ? element : code == 'i' ? integer : reals(is_in("hH", code) ? 5 : 1);
    const bool is_output = is_in("ERHefi", code);
    std::vector<std::byte> bytes = algorithms::Job::value(&given, type, what.c_str());
    if (is_output && given.type != type.type) reject("The {} is written, so it must be of {}.", what, type.describe());
    return {code, is_in("efi", code) ? Kind::Result : Kind::Scalar, 0, std::move(bytes),
            is_output ? given.data : nullptr};
  }
  int32_t number = 0;
  std::memcpy(&number, algorithms::Job::value(&given, integer, what.c_str()).data(), sizeof number);
  if (!is_in("tTuds", code)) {
    if (code != ':' && number < 0) reject("The {} is a size, and cannot be {}.", what, number);
    return {code, Kind::Integer, number};
  }
  const std::string_view letters = code == 'u' ? "LU" : code == 'd' ? "NU" : code == 's' ? "LR" : "NTC";
  if (number < 'A' || number > 'Z' || !is_in(letters, static_cast<char>(number)))
    reject("The {} must be one of the letters {}.", what, letters);
  return {code, Kind::Option, number};
}

}  // namespace

BlasCall::BlasCall(const algorithms::Job& job, std::string_view routine, std::span<const cilica_argument> given)
    : name(routine) {
  const Routine& found = find_routine(routine);
  family = found.family;
  const std::string_view prefix = routine.substr(0, routine.size() - family.size());
  is_complex = prefix.find_first_of("cz") != std::string_view::npos;
  real =
      Element::number(prefix.find_first_of("dz") != std::string_view::npos ? CILICA_TYPE_FLOAT64 : CILICA_TYPE_FLOAT32);
  if (given.size() != found.parameters.size())
    reject("{} takes {} arguments, but was given {}.", name, found.parameters.size(), given.size());
  for (size_t i = 0; i < given.size(); ++i) {
    arguments.push_back(read(job, *this, found.parameters[i], given[i]));
    arguments.back().is_written = is_in(found.written, found.parameters[i]);
  }
  check_arrays(*this, found);
}

const BlasArgument& BlasCall::at(char code) const {
  const auto found = std::ranges::find(arguments, code, &BlasArgument::code);
  if (found == arguments.end()) throw std::logic_error(fmt::format("{} has no parameter {}.", name, code));
  return *found;
}

bool BlasCall::has_outputs() const {
  return std::ranges::any_of(arguments, [](const BlasArgument& each) { return each.output != nullptr; });
}

void BlasCall::hand_over_outputs() const {
  for (const BlasArgument& each : arguments) {
    if (each.output != nullptr) std::memcpy(each.output, each.bytes.data(), each.bytes.size());
  }
}

}  // namespace cilica::maths
