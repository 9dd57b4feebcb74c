# Random methods against the CLR. Program.cs says how to run more seeds, and on a machine without the SDK.
cilica_add_dotnet_program(random_programs RandomPrograms.csproj ALL
  DEPENDS "${PROJECT_SOURCE_DIR}/tests/support/Compiler.cs")

set(command "${CILICA_DOTNET}" "${random_programs_DIR}/RandomPrograms.dll")
set(batch "${CMAKE_CURRENT_BINARY_DIR}/batch")
add_test(NAME random.generate COMMAND ${command} generate "${batch}" 0 240)
set_tests_properties(random.generate PROPERTIES FIXTURES_SETUP random_batch LABELS dotnet)
cilica_add_device_tests(random ${command} run "${batch}")
set_tests_properties(random.cpu random.opencl PROPERTIES FIXTURES_REQUIRED random_batch)
