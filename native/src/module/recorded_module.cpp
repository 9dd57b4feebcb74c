#include "module/recorded_module.h"

#include "core/values.h"

namespace cilica {

std::shared_ptr<Kernel> RecordedModule::create_kernel(const std::string& name, translator::KernelOptions options) {
  return std::make_shared<Kernel>(recording_.translate(name, options));
}

std::shared_ptr<Kernel> RecordedModule::create_kernel(const translator::MethodChoice& /*method*/,
                                                      translator::KernelOptions /*options*/) {
  reject("A recorded module can span assemblies, so a token names nothing in it. Ask for the kernel by name.");
}

size_t RecordedModule::count(cilica_module_list list) const {
  switch (list) {
    case CILICA_LIST_KERNELS:
      return recording_.kernels().size();
    case CILICA_LIST_STATICS:
      return recording_.statics().size();
    case CILICA_LIST_ASSEMBLIES:
      return recording_.assembly_names().size();
    case CILICA_LIST_NOTES:
      return recording_.notes().size();
    default:
      return 0;
  }
}

void RecordedModule::check_index(cilica_module_list list, uint32_t index) const {
  if (index >= count(list)) reject("The list has {} items, so index {} is out of range.", count(list), index);
}

cilica_module_item RecordedModule::item(cilica_module_list list, uint32_t index) const {
  check_index(list, index);
  switch (list) {
    case CILICA_LIST_KERNELS: {
      const translator::RecordedKernel& kernel = recording_.kernels()[index];
      return {0, kernel.name.c_str(), kernel.declaring_type.c_str(), kernel.token, kernel.signature.c_str()};
    }
    case CILICA_LIST_STATICS:
      return {0, recording_.statics()[index].path.c_str(), recording_.statics()[index].declaring_type.c_str(), 0, ""};
    case CILICA_LIST_ASSEMBLIES:
      return {0, recording_.assembly_names()[index].c_str(), "", 0, ""};
    default:
      return {0, recording_.notes()[index].c_str(), "", 0, ""};
  }
}

void RecordedModule::set_static(uint32_t index, const cilica_argument& given) const {
  const cilica_module_item field = item(CILICA_LIST_STATICS, index);
  if (given.rank > 3) reject("The rank of '{}' is {}, and the highest is 3.", field.name, given.rank);
  translator::StaticValue value;
  value.rank = given.rank;
  value.element_size = given.type == CILICA_TYPE_STRUCT ? given.size : size_of(given.type);
  value.data = given.data;
  value.is_null = (given.flags & CILICA_ARGUMENT_NULL) != 0;
  const std::array lengths = {given.length0, given.length1, given.length2};
  bool is_empty = false;
  for (uint32_t i = 0; i < given.rank; ++i) {
    value.lengths.at(i) = static_cast<uint32_t>(std::min<uint64_t>(lengths.at(i), UINT32_MAX));
    is_empty |= lengths.at(i) == 0;
  }
  if (given.data == nullptr && !is_empty) reject("The value of '{}' must be in host memory.", field.name);
  if (!recording_.set_static(index, value)) {
    reject("The static '{}' of {} has a value already, or this one is not of its type.", field.name,
           field.declaring_type);
  }
}

cilica_argument RecordedModule::static_argument(const translator::Parameter& parameter) const {
  const std::optional<translator::StaticValue> value = recording_.static_value(parameter);
  if (!value) {
    fail(CILICA_ERROR_NOT_FOUND, "The module has no recorded value for '{}'. Pass one, or load its assembly.",
         parameter.name);
  }
  // A variable that the kernel may write goes as an array of one element.
  return {.type = static_cast<cilica_type>(parameter.type),
          .size = value->element_size,
          .rank = parameter.rank,
          .flags = value->is_null ? uint32_t{CILICA_ARGUMENT_NULL} : 0,
          .buffer = 0,
          .offset = 0,
          .length0 = value->lengths[0],
          .length1 = value->lengths[1],
          .length2 = value->lengths[2],
          .data = value->data};
}

}  // namespace cilica
