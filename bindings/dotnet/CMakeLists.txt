include(DotNetProject.cmake)

find_package(SWIG 4.1 REQUIRED COMPONENTS csharp)

set(header_dir "${PROJECT_SOURCE_DIR}/native/include")
add_custom_command(
  OUTPUT Interop.g.cs glue.c
  COMMAND "${SWIG_EXECUTABLE}" -csharp -Werror -namespace Cilica.Interop -dllimport libcilica.so.${PROJECT_VERSION_MAJOR}
          -DSWIG_CSHARP_NO_EXCEPTION_HELPER -DSWIG_CSHARP_NO_STRING_HELPER "-I${header_dir}"
          -outdir . -outfile Interop.g.cs -o glue.c "${CMAKE_CURRENT_SOURCE_DIR}/cilica.i"
  DEPENDS cilica.i "${header_dir}/cilica.h"
  COMMENT "Generating P/Invoke from cilica.h"
  VERBATIM)
add_custom_target(cilica_dotnet_interop DEPENDS Interop.g.cs glue.c)

add_library(cilica_dotnet_glue OBJECT glue.c)
add_dependencies(cilica_dotnet_glue cilica_dotnet_interop)
target_include_directories(cilica_dotnet_glue PRIVATE "${header_dir}")
target_sources(cilica PRIVATE $<TARGET_OBJECTS:cilica_dotnet_glue>)

file(GLOB shared_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/translator/corelib/*/Shared/*.cs")
cilica_add_dotnet_project(cilica_dotnet Cilica/Cilica.csproj ALL
  DEPENDS cilica_dotnet_interop "${CMAKE_CURRENT_BINARY_DIR}/Interop.g.cs" "${PROJECT_SOURCE_DIR}/CMakeLists.txt"
          ${shared_sources})

foreach(framework net11.0 netstandard2.0 net45)
  set(folder "${CILICA_DOTNET_BIN}/Cilica/release_${framework}")
  install(FILES "${folder}/Cilica.dll" "${folder}/Cilica.pdb" "${folder}/Cilica.xml"
          DESTINATION "dotnet/${framework}" COMPONENT dotnet)
endforeach()
