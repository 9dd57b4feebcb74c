cilica_add_dotnet_program(debugging_example Debugging.csproj ALL)
add_test(NAME debugging_example COMMAND "${CILICA_DOTNET}" "${debugging_example_DIR}/Debugging.dll")
set_tests_properties(debugging_example PROPERTIES LABELS dotnet)
