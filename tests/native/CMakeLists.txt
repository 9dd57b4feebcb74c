# The kernels' assembly, and the source that the fault tests read, go beside the test programs.
cilica_add_dotnet_project(conformance_assembly kernels/ConformanceKernels.csproj DEPENDS cilica_dotnet)
set(built "${CILICA_DOTNET_BIN}/ConformanceKernels/release")
add_custom_command(
  OUTPUT ConformanceKernels.dll
  BYPRODUCTS ConformanceKernels.pdb Cilica.dll Faults.cs
  COMMAND "${CMAKE_COMMAND}" -E copy "${built}/ConformanceKernels.dll" "${built}/ConformanceKernels.pdb"
          "${built}/Cilica.dll" "${CMAKE_CURRENT_SOURCE_DIR}/kernels/Faults.cs" .
  DEPENDS conformance_assembly "$<TARGET_PROPERTY:conformance_assembly,CILICA_STAMP>"
  VERBATIM)
configure_file(../module_files/format-1.cdfy . COPYONLY)
add_custom_target(conformance_kernels DEPENDS ConformanceKernels.dll)

function(add_test_program target)
  add_executable(${target} ${ARGN})
  add_dependencies(${target} conformance_kernels)
  target_include_directories(${target} PRIVATE .)
  # Unoptimised, for a quick build. Expected values are computed as .NET does, with no fused multiply-add.
  target_compile_options(${target} PRIVATE -O0 -ffp-contract=off)
  target_link_libraries(${target} PRIVATE cilica GTest::gtest)
  set_target_properties(${target} PROPERTIES BUILD_RPATH "$ORIGIN" BUILD_RPATH_USE_ORIGIN ON)
endfunction()

add_test_program(conformance_tests
  conformance/abi_test.cpp
  conformance/algorithm_test.cpp
  conformance/atomic_test.cpp
  conformance/barrier_test.cpp
  conformance/fault_test.cpp
  conformance/graph_test.cpp
  conformance/hand_written_test.cpp
  conformance/kernel_test.cpp
  conformance/launch_test.cpp
  conformance/load_test.cpp
  conformance/loaded_image_test.cpp
  conformance/main.cpp
  conformance/memory_test.cpp
  conformance/module_file_test.cpp
  conformance/options_test.cpp
  conformance/pool_test.cpp
  conformance/print_test.cpp
  conformance/threads_test.cpp
  conformance/variant_test.cpp
  conformance/warp_test.cpp)
target_compile_definitions(conformance_tests PRIVATE CILICA_VERSION="${PROJECT_VERSION}")

if(CMAKE_CROSSCOMPILING)
  # qemu-user cannot exec an ARM program, and aborts when the child of a threaded process starts a thread.
  set(beyond_qemu ":Devices.NoOpenClPlatformMeansNoDevicesAndAReason:CpuDevice.WorksAfterAForkInTheMiddleOfALaunch")
  string(APPEND beyond_qemu ":FreshPool.*")
endif()
add_test(NAME native.abi COMMAND conformance_tests --gtest_filter=-*/*${beyond_qemu})
foreach(kind cpu opencl cuda)
  add_test(NAME native.${kind} COMMAND conformance_tests --gtest_filter=*/${kind}*)
  set_tests_properties(native.${kind} PROPERTIES ENVIRONMENT CILICA_TEST_REQUIRE=cpu,opencl)
endforeach()
set_tests_properties(native.cuda PROPERTIES SKIP_REGULAR_EXPRESSION "No device\\. cuda")

# Here a variant that fails to compile is an error, and not just a launch of the general code.
add_test(NAME native.variants COMMAND conformance_tests --gtest_filter=*/cpu*)
add_test(NAME native.regrouped COMMAND conformance_tests --gtest_filter=LargeLaunch.*/cpu*)
set_tests_properties(native.variants PROPERTIES ENVIRONMENT CILICA_VARIANTS=always)
set_tests_properties(native.regrouped PROPERTIES ENVIRONMENT "CILICA_VARIANTS=always;CILICA_CPU_LANES=gpu")

add_test(NAME native.c_example COMMAND saxpy_example ConformanceKernels.dll)

add_test(NAME native.linkage
  COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:cilica>" "-DHEADER=${PROJECT_SOURCE_DIR}/native/include/cilica.h"
          "-DNM=${CMAKE_NM}" "-DREADELF=${CMAKE_READELF}" -P "${CMAKE_CURRENT_SOURCE_DIR}/library/check_linkage.cmake")

if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_executable(cpu_quota_tests library/cpu_quota_test.cpp "${PROJECT_SOURCE_DIR}/native/src/platform/cpu_quota.cpp")
target_include_directories(cpu_quota_tests PRIVATE "${PROJECT_SOURCE_DIR}/native/src")
target_link_libraries(cpu_quota_tests PRIVATE GTest::gtest_main)
add_test(NAME native.cpu_quota COMMAND cpu_quota_tests)

# A sanitizer has its own malloc.
if(NOT CILICA_SANITIZERS)
  add_test_program(host_memory_tests library/host_memory_test.cpp)
  target_link_libraries(host_memory_tests PRIVATE GTest::gtest_main)
  add_test(NAME native.host_memory COMMAND host_memory_tests)
endif()

set(guide "${PROJECT_SOURCE_DIR}/docs/c.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${guide}")
file(READ "${guide}" page)
string(REGEX MATCH "```c\n([^`]*)" _ "${page}")
file(CONFIGURE OUTPUT c_guide.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(c_guide "${CMAKE_CURRENT_BINARY_DIR}/c_guide.c")
target_link_libraries(c_guide PRIVATE cilica)
add_test(NAME native.c_guide COMMAND c_guide)

set(strict -fsyntax-only -Wall -Wextra -Wconversion -Wundef -pedantic-errors -Werror
           "${CMAKE_CURRENT_SOURCE_DIR}/library/header_alone.c")
add_test(NAME native.header_is_c99 COMMAND "${CMAKE_C_COMPILER}" -std=c99 -Wstrict-prototypes ${strict})
add_test(NAME native.header_is_cpp COMMAND "${CMAKE_CXX_COMPILER}" -x c++ -std=c++11 ${strict})

find_library(CILICA_OCLGRIND oclgrind-rt-icd PATH_SUFFIXES oclgrind REQUIRED)
add_test(NAME native.oclgrind
  COMMAND "${CMAKE_COMMAND}" "-DTESTS=$<TARGET_FILE:conformance_tests>" "-DOCLGRIND=${CILICA_OCLGRIND}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/run_under_oclgrind.cmake")

# It has a folder to itself, so that no other program can find it.
add_library(fake_cuda SHARED fake_cuda/fake_driver.cpp)
set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY fake_cuda)
add_test_program(cuda_driver_tests fake_cuda/driver_test.cpp)
target_link_libraries(cuda_driver_tests PRIVATE fake_cuda)
add_test(NAME native.fake_cuda COMMAND cuda_driver_tests)
