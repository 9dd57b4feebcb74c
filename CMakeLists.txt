cmake_minimum_required(VERSION 3.25)
project(Cilica VERSION 0.1.0 DESCRIPTION "Kernels for CUDA, OpenCL and the CPU" LANGUAGES C CXX ASM)

option(CILICA_BUILD_TESTS "Build the tests, which need GoogleTest and MPFR" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(CompilerSettings)
include(DotNet)
include(Portable)
enable_testing()

if(SKBUILD)
  add_subdirectory(packaging/wheel)
  return()
endif()

add_subdirectory(translator)
add_subdirectory(native)
add_subdirectory(bindings/mono)
add_subdirectory(bindings/dotnet)
add_subdirectory(bindings/python)
add_subdirectory(native/cli)
add_subdirectory(examples)
add_subdirectory(packaging/c)

if(CILICA_BUILD_TESTS)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
