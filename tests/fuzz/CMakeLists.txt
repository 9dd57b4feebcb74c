# The Python package cannot load a library that has sanitizers, so their builds take its trees from the plain one.
set(trees "${PROJECT_BINARY_DIR}/../native/tests/fuzz/python_trees.txt")
if(NOT CILICA_SANITIZERS)
  if(NOT TARGET cilica_python)
    return()
  endif()
  set(trees "${CMAKE_CURRENT_BINARY_DIR}/python_trees.txt")
  get_target_property(python cilica_python CILICA_INTERPRETER)
  add_custom_command(
    OUTPUT "${trees}"
    COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${PROJECT_BINARY_DIR}/python" PYTHONDONTWRITEBYTECODE=1
            CILICA_DEVICE=cpu CILICA_CACHE_MB=0 "${python}" "${CMAKE_CURRENT_SOURCE_DIR}/python_trees.py" "${trees}"
    DEPENDS python_trees.py
    VERBATIM)
  add_custom_target(python_trees ALL DEPENDS "${trees}")
  add_dependencies(python_trees cilica_python)
endif()

add_library(fuzz_targets STATIC targets.cpp)
add_dependencies(fuzz_targets conformance_kernels refusals_assembly)
target_include_directories(fuzz_targets PRIVATE "${PROJECT_SOURCE_DIR}/translator")
target_compile_options(fuzz_targets PRIVATE -O0)
target_compile_definitions(fuzz_targets PRIVATE
  "KERNELS=\"${CILICA_DOTNET_BIN}/ConformanceKernels/release/ConformanceKernels.dll\""
  "REFUSALS=\"${CILICA_DOTNET_BIN}/Refusals/release/Refusals.dll\""
  "MODULE_FILE=\"${PROJECT_SOURCE_DIR}/tests/module_files/format-1.cdfy\""
  "PYTHON_TREES=\"${trees}\"")
target_link_libraries(fuzz_targets PRIVATE cilica disk_cache cilica_llvm)

add_executable(fuzz_replay replay.cpp)
target_compile_definitions(fuzz_replay PRIVATE "FINDINGS=\"${CMAKE_CURRENT_SOURCE_DIR}/findings\"")
target_link_libraries(fuzz_replay PRIVATE fuzz_targets GTest::gtest_main)
add_test(NAME fuzz_replay COMMAND fuzz_replay)

add_executable(fuzz EXCLUDE_FROM_ALL fuzz.cpp)
target_link_libraries(fuzz PRIVATE fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
