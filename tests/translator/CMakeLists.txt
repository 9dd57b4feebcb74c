cilica_add_dotnet_project(absent_assembly absent/Absent.csproj)
cilica_add_dotnet_project(refusals_assembly refusals/Refusals.csproj DEPENDS cilica_dotnet absent_assembly)

add_custom_command(
  OUTPUT fr_FR/LC_NUMERIC
  COMMAND localedef --inputfile=fr_FR --charmap=UTF-8 "${CMAKE_CURRENT_BINARY_DIR}/fr_FR"
  VERBATIM)

add_executable(translator_tests assembler_bugs_test.cpp damaged_file_test.cpp locale_test.cpp refusal_test.cpp
                                fr_FR/LC_NUMERIC)
target_include_directories(translator_tests PRIVATE "${PROJECT_SOURCE_DIR}/translator")
add_dependencies(translator_tests refusals_assembly)
target_compile_options(translator_tests PRIVATE -O0)
target_compile_definitions(translator_tests PRIVATE
  "REFUSALS_ASSEMBLY=\"${CILICA_DOTNET_BIN}/Refusals/release/Refusals.dll\""
  "LOCALE_FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}\""
  "SOURCE_ROOT=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(translator_tests PRIVATE cilica_translator GTest::gtest_main)
add_test(NAME translator COMMAND translator_tests)
set_tests_properties(translator PROPERTIES TIMEOUT 300)
