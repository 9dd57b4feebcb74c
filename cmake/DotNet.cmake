# Finds the .NET SDK, and the C# compiler inside it.
find_program(CILICA_DOTNET dotnet REQUIRED)

execute_process(COMMAND "${CILICA_DOTNET}" --list-sdks OUTPUT_VARIABLE dotnet_sdks COMMAND_ERROR_IS_FATAL ANY)
if(NOT dotnet_sdks MATCHES "(^|\n)(11\\.[^ ]+) \\[([^]]+)\\]")
  message(FATAL_ERROR "The .NET 11 SDK is needed. ./build.sh installs it; or see https://dot.net/download")
endif()
set(CILICA_CSC "${CILICA_DOTNET}" "${CMAKE_MATCH_3}/${CMAKE_MATCH_2}/Roslyn/bincore/csc.dll" -nologo -deterministic)
