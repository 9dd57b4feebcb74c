#include "module/method_call.h"

#include <algorithm>

#include "core/argument_checks.h"
#include "core/values.h"

namespace cilica {
namespace {

using translator::HostType;
using translator::MethodEntry;

/// As in C#, an integer would rather stay one, and a number would rather stay large.
uint32_t conversion_cost(cilica_type from, cilica_type to) {
  constexpr uint32_t kOtherKind = 32;
  const bool is_int = to == CILICA_TYPE_INT32;
  return (is_integer(from) != is_integer(to) || to == CILICA_TYPE_CHAR16 ? kOtherKind : 0) +
         (is_int ? 1 : 2 + CILICA_TYPE_FLOAT64 - to);
}

CallArgument bind(const cilica_argument& given, const std::string& name, const HostType& wanted, uint32_t& cost) {
  if (wanted.form == HostType::Form::Unsupported) {
    fail(CILICA_ERROR_UNSUPPORTED, "Its type is {}, and only numbers, structs, strings and arrays can be passed.",
         wanted.name);
  }
  CallArgument argument{name, wanted, {.rank = wanted.rank}, {}, {}, (given.flags & CILICA_ARGUMENT_READ_ONLY) != 0};
  if ((given.flags & CILICA_ARGUMENT_NULL) != 0) {
    if (wanted.rank == 0 || wanted.form == HostType::Form::Reference) reject("{} cannot be null.", wanted.name);
    argument.shape.is_null = 1;
    return argument;
  }
  check_well_formed(given);
  const auto type = static_cast<cilica_type>(wanted.type);
  if (given.rank != wanted.rank || given.type != type || size_of(given) != wanted.size) {
    if (given.rank != 0 || wanted.rank != 0 || !is_number(given.type) || !is_number(type)) {
      reject_mismatch(given, fmt::format("{} ({})", describe(type, wanted.size, wanted.rank), wanted.name));
    }
    argument.converted.resize(wanted.size);
    convert_number(given.type, given.data, type, reinterpret_cast<std::byte*>(argument.converted.data()));
    cost += conversion_cost(given.type, type);
    return argument;
  }

  const uint64_t count =
      count_elements(given, std::min<uint64_t>(translator::kMaxArrayElements, PTRDIFF_MAX / wanted.size));
  if (wanted.form == HostType::Form::Reference && count != 1)
    reject("It is passed by reference, so it must be an array of one element.");
  if (given.rank != 0 && (given.buffer != 0 || (given.data == nullptr && count != 0)))
    reject("It must be in host memory.");
  const std::array lengths = {given.length0, given.length1, given.length2};
  std::copy_n(lengths.begin(), given.rank, argument.shape.lengths.begin());
  argument.given = {static_cast<uint8_t*>(given.data), static_cast<size_t>(count * wanted.size)};
  if (type == CILICA_TYPE_CHAR16 &&
      ((given.flags & CILICA_ARGUMENT_STRING) != 0) != (wanted.form == HostType::Form::String))
    ++cost;
  return argument;
}

/// Two names for one array stay one array. .NET has no other way for arrays to overlap.
void find_aliases(std::vector<CallArgument>& arguments) {
  for (CallArgument& argument : arguments) {
    if (!argument.is_in_place() || argument.given.empty()) continue;
    argument.shape.identity = static_cast<uint32_t>(&argument - arguments.data() + 1);
    for (const CallArgument& earlier : std::span(arguments.data(), &argument)) {
      const auto ends_before = [](std::span<uint8_t> a, std::span<uint8_t> b) {
        return std::less_equal()(a.data() + a.size(), b.data());
      };
      if (earlier.shape.identity == 0 || ends_before(earlier.given, argument.given) ||
          ends_before(argument.given, earlier.given))
        continue;
      if (earlier.given.data() != argument.given.data() || earlier.shape.lengths != argument.shape.lengths ||
          earlier.type.name != argument.type.name || argument.type.form == HostType::Form::Reference) {
        reject("The arrays '{}' and '{}' overlap. Pass a copy of one.", earlier.name, argument.name);
      }
      argument.shape.identity = earlier.shape.identity;
    }
  }
}

MethodCall bind(const translator::Program& program, const MethodEntry& method, std::span<const cilica_argument> given) {
  const translator::HostSignature signature = translator::host_signature(program, method.token);
  if (given.size() != signature.parameters.size()) {
    reject("{} takes {} argument{}, but was given {}.", method.signature, signature.parameters.size(),
           signature.parameters.size() == 1 ? "" : "s", given.size());
  }
  if (signature.result.form == HostType::Form::Unsupported) {
    fail(CILICA_ERROR_UNSUPPORTED, "{} cannot be called: only numbers, structs, strings and arrays can be returned.",
         method.signature);
  }
  MethodCall call{method.name, method.token, {}, signature.result};
  for (const auto& [name, type] : signature.parameters) {
    try {
      call.arguments.push_back(bind(given[call.arguments.size()], name, type, call.cost));
    } catch (const Error& error) {
      fail(error.status(), "{}, argument '{}': {}", method.signature, name, error.what());
    }
  }
  find_aliases(call.arguments);
  return call;
}

std::string_view without_number(std::string_view name) { return name.substr(0, name.find('#')); }

std::vector<const MethodEntry*> overloads_of(const translator::Catalog& catalog, const std::string& name) {
  std::vector<const MethodEntry*> exact;
  std::vector<const MethodEntry*> partial;
  for (const MethodEntry& method : catalog.methods) {
    const std::string_view own = name.find('#') == std::string::npos ? without_number(method.name) : method.name;
    if (own == name) exact.push_back(&method);
    if (own.ends_with("." + name)) partial.push_back(&method);
  }
  if (!exact.empty()) return exact;
  if (partial.empty()) fail(CILICA_ERROR_NOT_FOUND, "The assembly has no static method named '{}'.", name);
  for (const MethodEntry* method : partial) {
    if (without_number(method->name) == without_number(partial.front()->name)) continue;
    fail(CILICA_ERROR_NOT_FOUND, "The name '{}' fits both {} and {}. Add the type's name.", name, partial.front()->name,
         method->name);
  }
  return partial;
}

}  // namespace

void CallArgument::update(std::span<const uint8_t> now, const std::string& method) const {
  if (now.size() != given.size() || std::ranges::equal(now, given)) return;
  if (!is_read_only) return static_cast<void>(std::ranges::copy(now, given.begin()));
  // The padding of structs can differ though nothing was written.
  if (type.type != translator::ValueType::Struct)
    reject("{} wrote to '{}', which is read-only. Pass a copy.", method, name);
}

uint64_t byte_count(const HostType& type, const mono::Shape& shape) {
  return uint64_t{type.size} * shape.lengths[0] * shape.lengths[1] * shape.lengths[2];
}

MethodCall choose_call(const translator::Program& program, const translator::Catalog& catalog, std::string name,
                       std::span<const cilica_argument> arguments) {
  std::ranges::replace(name, '+', '.');
  const std::vector<const MethodEntry*> overloads = overloads_of(catalog, name);
  std::vector<MethodCall> fitting;
  std::vector<std::string> misfits;
  for (const MethodEntry* method : overloads) {
    try {
      fitting.push_back(bind(program, *method, arguments));
    } catch (const Error& error) {
      if (overloads.size() == 1) throw;
      misfits.emplace_back(error.what());
    }
  }
  if (fitting.empty()) reject("The arguments fit no overload of '{}':\n{}", name, fmt::join(misfits, "\n"));
  std::ranges::sort(fitting, {}, &MethodCall::cost);
  if (fitting.size() > 1 && fitting[0].cost == fitting[1].cost) {
    reject("The arguments fit both {} and {}. Call one by that name.", fitting[0].name, fitting[1].name);
  }
  return std::move(fitting.front());
}

}  // namespace cilica
