# The device library is bitcode for kernels, not code for this machine. So LLVM's own tools build it, whichever
# compiler builds the rest of the project.
find_program(CILICA_DEVICE_CLANG clang++-22 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(CILICA_LLVM_LINK llvm-link-22 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_program(CILICA_LLVM_OPT opt-22 NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(sources exact.cpp exponential.cpp inverse_trigonometry.cpp logarithm.cpp power.cpp trigonometry.cpp)

# Clang's driver would stamp a processor on every function, which stops inlining into other targets. The bare front
# end does not, and wasm64 gives it a plain 64-bit little-endian ABI.
set(front_end_flags
  -cc1 -triple wasm64 -std=c++20 -ffp-contract=off -Wall -Wextra
  -O2 -disable-llvm-passes -relaxed-aliasing -discard-value-names -emit-llvm-bc)

set(modules)
foreach(source IN LISTS sources)
  set(module "${CMAKE_CURRENT_BINARY_DIR}/${source}.bc")
  add_custom_command(
    OUTPUT "${module}"
    COMMAND "${CILICA_DEVICE_CLANG}" ${front_end_flags} -dependency-file "${module}.d" -MT "${source}.bc"
            "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${module}"
    DEPENDS "${source}"
    DEPFILE "${module}.d"
    VERBATIM)
  list(APPEND modules "${module}")
endforeach()

# With no target, the optimiser forms no vectors and makes no choice that suits only one processor.
set(bitcode "${CMAKE_CURRENT_BINARY_DIR}/devicelib.bc")
add_custom_command(
  OUTPUT "${bitcode}"
  COMMAND "${CILICA_LLVM_LINK}" ${modules} -o "${bitcode}.linked"
  COMMAND "${CILICA_LLVM_OPT}" -mtriple=unknown-unknown-unknown --data-layout=e-i64:64-n32:64 -O2
          --vectorize-loops=false --vectorize-slp=false --strip-named-metadata --discard-value-names
          "${bitcode}.linked" -o "${bitcode}"
  DEPENDS ${modules}
  VERBATIM)
add_custom_target(cilica_devicelib DEPENDS "${bitcode}")
list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set_target_properties(cilica_devicelib PROPERTIES BITCODE_FILE "${bitcode}" DEVICE_SOURCES "${sources}")
