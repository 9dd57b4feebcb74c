find_path(CILICA_CLI11_HEADERS CLI/CLI.hpp REQUIRED)
find_path(CILICA_JSON_HEADERS nlohmann/json.hpp REQUIRED)

add_executable(cilica-command kernel_file.cpp kernels.cpp machine.cpp main.cpp)
target_include_directories(cilica-command SYSTEM PRIVATE "${CILICA_CLI11_HEADERS}" "${CILICA_JSON_HEADERS}")
# Its running time is all in the library, so spend little on compiling it.
target_compile_options(cilica-command PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O1;-fno-inline-functions>")
target_link_libraries(cilica-command PRIVATE cilica fmt::fmt-header-only)
cilica_make_portable(cilica-command)
set_target_properties(cilica-command PROPERTIES
  OUTPUT_NAME cilica RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin" INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN")

cilica_add_dotnet_project(cilica_probe probe/Probe.csproj)
add_custom_command(
  OUTPUT Probe.dll
  COMMAND "${CMAKE_COMMAND}" -E copy "${CILICA_DOTNET_BIN}/Probe/release/Probe.dll" .
  DEPENDS cilica_probe "$<TARGET_PROPERTY:cilica_probe,CILICA_STAMP>"
  VERBATIM)
cilica_embed(cilica-command cilica_probe "${CMAKE_CURRENT_BINARY_DIR}/Probe.dll")

install(TARGETS cilica-command RUNTIME DESTINATION bin COMPONENT native)
