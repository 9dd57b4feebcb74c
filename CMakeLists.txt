cmake_minimum_required(VERSION 3.25)
project(Cilica VERSION 0.1.0 LANGUAGES C CXX ASM)

option(CILICA_BUILD_TESTS "Build the tests, which need GoogleTest and MPFR" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(CompilerSettings)
include(DotNet)
enable_testing()

add_subdirectory(translator)
add_subdirectory(native)
add_subdirectory(bindings/dotnet)
add_subdirectory(examples)

if(CILICA_BUILD_TESTS)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
