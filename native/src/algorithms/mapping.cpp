#include "algorithms/mapping.h"

namespace cilica::algorithms {

Mapping Mapping::of(const Array& source, const std::optional<Operator>& function, bool follows_another) {
  if (!function) return {source, source.element, type_name("Same", {source.element.name}), {}};
  const Element operand = function->element(1);
  const Element result = function->element(0);
  if (!operand.is_like(source.element))
    reject("'{}' takes {}, but the array holds {}.", function->kernel->name(), operand.describe(),
           source.element.describe());
  return {source.as(operand),
          result,
          type_name(follows_another ? "SecondOperator" : "FirstOperator", {operand.name, result.name}),
          {*function}};
}

Mapping Mapping::chain(const std::string& next, Element other) const {
  std::string both = type_name("Chain", {source.element.name, result.name, other.name, name, next});
  return {source, std::move(other), std::move(both), operators};
}

Mapping Mapping::then(std::string_view map, Element other) const {
  return chain(type_name(map, {result.name}), std::move(other));
}

Mapping Mapping::to(const Element& other) const {
  if (result.is_number() && other.is_number())
    return result.name == other.name ? Mapping{source, other, name, operators}
                                     : chain(type_name("Cast", {result.name, other.name}), other);
  if (!result.is_like(other) || (!operators.empty() && result.name != other.name))
    reject("The values are {}, which cannot become {}.", result.describe(), other.describe());
  return operators.empty() ? of(source.as(other)) : *this;
}

void Mapping::write(const Job& job, const Array& target) const {
  job.for_each({"Transform.Each", {source.element.name, result.name, name}, operators}, source.count, {source, target});
}

}  // namespace cilica::algorithms
