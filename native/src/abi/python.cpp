// Kernels written in Python.
#include "translator/python.h"

#include "abi/boundary.h"
#include "core/kernel.h"

cilica_status cilica_kernel_create_from_python(const char* program, const char* arguments, cilica_kernel* out_kernel) {
  namespace abi = cilica::abi;
  return abi::produce(out_kernel, [&] {
    return abi::publish(std::make_shared<cilica::Kernel>(cilica::translator::translate_python(
        abi::not_null(program, "program"), abi::not_null(arguments, "arguments"))));
  });
}
