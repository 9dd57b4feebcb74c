find_library(CILICA_MPFR mpfr REQUIRED)
find_program(CILICA_LLVM_DIS llvm-dis-22 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
get_target_property(bitcode cilica_devicelib BITCODE_FILE)
get_target_property(device_sources cilica_devicelib DEVICE_SOURCES)

add_library(devicelib_checks OBJECT accuracy_test.cpp exactness_test.cpp functions.cpp inputs.cpp reference.cpp)
target_link_libraries(devicelib_checks PUBLIC GTest::gtest_main "${CILICA_MPFR}")

# The checks run twice. First on the sources, where a debugger, the linter and coverage can see them.
add_executable(devicelib_source_tests ${device_sources})
target_compile_options(devicelib_source_tests PRIVATE -ffp-contract=off)
target_link_libraries(devicelib_source_tests PRIVATE devicelib_checks)
gtest_discover_tests(devicelib_source_tests TEST_PREFIX devicelib.source.)

# Then on the very bitcode that kernels link.
if(CMAKE_CXX_COMPILER_TARGET)
  set(target_flag "--target=${CMAKE_CXX_COMPILER_TARGET}")
endif()
add_custom_command(
  OUTPUT devicelib.o devicelib.ll
  COMMAND "${CILICA_DEVICE_CLANG}" ${target_flag} -O2 -fPIC -Wno-override-module -c "${bitcode}" -o devicelib.o
  COMMAND "${CILICA_LLVM_DIS}" "${bitcode}" -o devicelib.ll
  DEPENDS cilica_devicelib "${bitcode}"
  VERBATIM)
add_executable(devicelib_tests portability_test.cpp devicelib.o)
target_compile_definitions(devicelib_tests PRIVATE DEVICELIB_TEXT="${CMAKE_CURRENT_BINARY_DIR}/devicelib.ll")
target_link_libraries(devicelib_tests PRIVATE devicelib_checks)
gtest_discover_tests(devicelib_tests TEST_PREFIX devicelib.)
