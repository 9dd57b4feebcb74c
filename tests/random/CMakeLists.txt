# Random methods against the CLR. Program.cs says how to run more seeds, and on a machine without the SDK.
cilica_add_dotnet_program(random_programs RandomPrograms.csproj ALL
  DEPENDS "${PROJECT_SOURCE_DIR}/tests/support/Compiler.cs")

set(command "${CILICA_DOTNET}" "${random_programs_DIR}/RandomPrograms.dll")
set(batch "${CMAKE_CURRENT_BINARY_DIR}/batch")
add_test(NAME random.generate COMMAND ${command} generate "${batch}" 0 240)
set_tests_properties(random.generate PROPERTIES FIXTURES_SETUP random_batch LABELS dotnet)
cilica_add_device_tests(random ${command} run "${batch}")
set_tests_properties(random.cpu random.opencl PROPERTIES FIXTURES_REQUIRED random_batch)

# Data-parallel kernels: with the vectors that the CPU device chooses, with threads regrouped as on a GPU, and at each
# width.
set(kernels "${CMAKE_CURRENT_BINARY_DIR}/kernels")
add_test(NAME random.lanes.generate COMMAND ${command} generate-lanes "${kernels}" 0 30)
set_tests_properties(random.lanes.generate PROPERTIES FIXTURES_SETUP random_kernels LABELS dotnet)
function(add_lanes_test lanes)
  add_test(NAME random.lanes.${lanes} COMMAND ${command} run "${kernels}/Lanes000000.Release.dll")
  set_tests_properties(random.lanes.${lanes} PROPERTIES
    FIXTURES_REQUIRED random_kernels LABELS dotnet ENVIRONMENT "CILICA_DEVICE=cpu;${ARGN}")
endfunction()
add_lanes_test(chosen CILICA_VARIANTS=always)
add_lanes_test(gpu CILICA_VARIANTS=always CILICA_CPU_LANES=gpu)
foreach(width 4 8 16 32 64)
  add_lanes_test(${width} CILICA_CPU_LANES=${width})
endforeach()
