# Every C#, VB and F# file in this folder holds cases. The files of one language make one assembly, so they can share
# helpers. To run them all on some device: dotnet Harness.dll cases/*Cases.*.dll, in the harness's output folder.
cilica_add_dotnet_program(case_harness Harness.csproj ALL)

foreach(project CSharpCases.csproj VisualBasicCases.vbproj FSharpCases.fsproj)
  string(REGEX MATCH "^(.*)\\.(..)proj$" _ "${project}")
  set(name "${CMAKE_MATCH_1}")
  set(language "${CMAKE_MATCH_2}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.${language}")
  if(NOT sources)
    continue()
  endif()

  # The Emulator translates nothing, so there Visual Basic's overflow checks throw where a case expects wrapping.
  set(emulator EMULATOR_TOO)
  if(language STREQUAL "vb")
    set(emulator "")
  endif()

  foreach(configuration Debug Release)
    string(TOLOWER "cases_${language}_${configuration}" target)
    cilica_add_dotnet_project(${target} ${project} CONFIGURATION ${configuration}
      DEPENDS cilica_dotnet "${CMAKE_CURRENT_SOURCE_DIR}/Directory.Build.props")
    add_dependencies(case_harness ${target})
    cilica_add_device_tests(${target} ${emulator} "${CILICA_DOTNET}" "${case_harness_DIR}/Harness.dll"
      "${case_harness_DIR}/cases/${name}.${configuration}.dll")
  endforeach()
endforeach()
