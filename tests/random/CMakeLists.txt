# Random methods against the CLR. Program.cs says how to run more seeds, and on a machine without the SDK.
cilica_add_dotnet_program(random_programs RandomPrograms.csproj ALL
  DEPENDS "${PROJECT_SOURCE_DIR}/tests/support/Compiler.cs")

set(command "${CILICA_DOTNET}" "${random_programs_DIR}/RandomPrograms.dll")
set(batch "${CMAKE_CURRENT_BINARY_DIR}/batch")
add_test(NAME random.generate COMMAND ${command} generate "${batch}" 0 240)
set_tests_properties(random.generate PROPERTIES FIXTURES_SETUP random_batch LABELS dotnet)
cilica_add_device_tests(random ${command} run "${batch}")
set_tests_properties(random.cpu random.opencl PROPERTIES FIXTURES_REQUIRED random_batch)

# Data-parallel kernels, with the CPU device left to choose its vectors and then at each width.
set(kernels "${CMAKE_CURRENT_BINARY_DIR}/kernels")
add_test(NAME random.lanes.generate COMMAND ${command} generate-lanes "${kernels}" 0 40)
set_tests_properties(random.lanes.generate PROPERTIES FIXTURES_SETUP random_kernels LABELS dotnet)
foreach(setting CILICA_VARIANTS=always CILICA_CPU_LANES=4 CILICA_CPU_LANES=8 CILICA_CPU_LANES=16 CILICA_CPU_LANES=64)
  string(REGEX REPLACE ".*=" "random.lanes." test "${setting}")
  add_test(NAME ${test} COMMAND ${command} run "${kernels}/Lanes000000.Release.dll")
  set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED random_kernels LABELS dotnet
    ENVIRONMENT "CILICA_DEVICE=cpu;CILICA_CACHE_DIR=${kernels}/cache;${setting}")
endforeach()
