# Builds .NET projects from CMake. Directory.Build.props sends all their output to this folder.
set(CILICA_DOTNET_BIN "${PROJECT_BINARY_DIR}/dotnet/bin" CACHE INTERNAL "")

# Projects share restore files, so only one builds at a time.
set_property(GLOBAL APPEND PROPERTY JOB_POOLS dotnet=1)

# cilica_add_dotnet_project(<target> <project file> [ALL] [CONFIGURATION <name>] [DEPENDS <file or target>...])
#
# Runs `dotnet build` when a source under the project's folder has changed. Project references are not followed: list
# their targets in DEPENDS. The output is in ${CILICA_DOTNET_BIN}/<project>/<configuration>[_<framework>].
function(cilica_add_dotnet_project target project)
  cmake_parse_arguments(PARSE_ARGV 2 arg "ALL" "CONFIGURATION" "DEPENDS")
  if(NOT arg_CONFIGURATION)
    set(arg_CONFIGURATION Release)
  endif()
  if(arg_ALL)
    set(all ALL)
  endif()

  cmake_path(ABSOLUTE_PATH project)
  cmake_path(GET project PARENT_PATH folder)
  cmake_path(GET project EXTENSION LAST_ONLY extension)
  string(REPLACE "proj" "" extension "${extension}")
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${folder}/*${extension}")
  # The list is an input too, so that deleting a source rebuilds the project.
  file(CONFIGURE OUTPUT "${target}.sources" CONTENT "${inputs}")
  list(APPEND inputs "${CMAKE_CURRENT_BINARY_DIR}/${target}.sources")
  foreach(dependency IN LISTS arg_DEPENDS)
    if(TARGET "${dependency}")
      list(APPEND inputs "$<TARGET_PROPERTY:${dependency},CILICA_STAMP>")
    endif()
  endforeach()

  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND "${CILICA_DOTNET}" build "${project}" --configuration ${arg_CONFIGURATION} --no-dependencies
            --disable-build-servers --nologo --verbosity quiet
            "-property:CilicaBuildDir=${PROJECT_BINARY_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${project}" "${PROJECT_SOURCE_DIR}/Directory.Build.props" ${inputs} ${arg_DEPENDS}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    JOB_POOL dotnet
    COMMENT "Building .NET project ${target}"
    VERBATIM)
  add_custom_target(${target} ${all} DEPENDS "${stamp}")
  set_target_properties(${target} PROPERTIES CILICA_STAMP "${stamp}")
endfunction()

# cilica_add_dotnet_program(<target> <project file> [ALL] [DEPENDS <file or target>...])
#
# Builds a program that references Cilica.dll, and puts the native library beside it, so that its folder runs anywhere.
# Sets <target>_DIR to that folder.
function(cilica_add_dotnet_program target project)
  cmake_parse_arguments(PARSE_ARGV 2 arg "ALL" "" "DEPENDS")
  if(arg_ALL)
    set(all ALL)
  endif()
  cilica_add_dotnet_project(${target}_assembly "${project}" DEPENDS cilica_dotnet ${arg_DEPENDS})

  cmake_path(GET project STEM LAST_ONLY name)
  set(folder "${CILICA_DOTNET_BIN}/${name}/release")
  set(library "${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}cilica${CMAKE_SHARED_LIBRARY_SUFFIX}")
  add_custom_command(
    OUTPUT "${library}"
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:cilica>" "${library}"
    DEPENDS cilica
    COMMENT "Copying the native library for ${target}"
    VERBATIM)
  add_custom_target(${target} ${all} DEPENDS "${library}")
  add_dependencies(${target} ${target}_assembly)
  set(${target}_DIR "${folder}" PARENT_SCOPE)
endfunction()

# cilica_add_device_tests(<name> [EMULATOR_TOO] <command>...)
#
# Adds the tests <name>.cpu, <name>.opencl and perhaps <name>.emulator, each with CILICA_DEVICE set and a working folder
# of its own.
function(cilica_add_device_tests name)
  set(devices cpu opencl)
  if(ARGV1 STREQUAL "EMULATOR_TOO")
    list(POP_FRONT ARGN)
    list(APPEND devices emulator)
  endif()
  foreach(device IN LISTS devices)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.${device}")
    file(MAKE_DIRECTORY "${folder}")
    add_test(NAME ${name}.${device} COMMAND ${ARGN} WORKING_DIRECTORY "${folder}")
    set_tests_properties(${name}.${device} PROPERTIES ENVIRONMENT CILICA_DEVICE=${device} LABELS dotnet)
  endforeach()
endfunction()
