# The Python package, with the library and the programs beside its extension.
set(CILICA_PREBUILT "" CACHE PATH "An installed Cilica to put in the wheel, in place of compiling one")

if(CILICA_PREBUILT)
  include("${CILICA_PREBUILT}/lib/cmake/Cilica/CilicaConfig.cmake")
  add_library(cilica ALIAS Cilica::cilica)
  set(programs "${CILICA_PREBUILT}/bin/cilica" "${CILICA_PREBUILT}/lib/cilica-mono")
else()
  set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
  include("${PROJECT_SOURCE_DIR}/bindings/dotnet/DotNetProject.cmake")
  foreach(folder translator native bindings/mono native/cli)
    add_subdirectory("${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/${folder}")
  endforeach()
  set(programs $<TARGET_FILE:cilica-command> $<TARGET_FILE:cilica-mono>)
endif()
add_subdirectory("${PROJECT_SOURCE_DIR}/bindings/python" "${PROJECT_BINARY_DIR}/bindings/python")
# In a cross build, the interpreter's own suffix is the host's.
set_target_properties(cilica_python PROPERTIES SUFFIX ".${SKBUILD_SOABI}.so")

install(PROGRAMS $<TARGET_FILE:cilica> ${programs} DESTINATION cilica COMPONENT wheel)
install(FILES __main__.py DESTINATION cilica COMPONENT wheel)
