cilica_add_dotnet_project(dotnet_tests_visual_basic VisualBasicUser/VisualBasicUser.vbproj DEPENDS cilica_dotnet)
cilica_add_dotnet_project(dotnet_tests_checked VisualBasicKernels/CheckedKernels.vbproj DEPENDS cilica_dotnet)
cilica_add_dotnet_project(dotnet_tests_unchecked VisualBasicKernels/UncheckedKernels.vbproj DEPENDS cilica_dotnet)
cilica_add_dotnet_project(dotnet_tests_fsharp FSharpUser/FSharpUser.fsproj DEPENDS cilica_dotnet)
cilica_add_dotnet_program(dotnet_tests Cilica.Tests/Cilica.Tests.csproj ALL
  DEPENDS dotnet_tests_fsharp dotnet_tests_visual_basic dotnet_tests_checked dotnet_tests_unchecked)
add_test(NAME dotnet.api COMMAND "${CILICA_DOTNET}" "${dotnet_tests_DIR}/Cilica.Tests.dll")
set_tests_properties(dotnet.api PROPERTIES LABELS dotnet)

find_program(CILICA_MONO mono REQUIRED)
cilica_add_dotnet_program(mono_smoke MonoSmoke/MonoSmoke.csproj ALL)
cilica_add_device_tests(mono_smoke EMULATOR_TOO "${CILICA_MONO}" "${mono_smoke_DIR}/MonoSmoke.exe")

set(bundle "${CMAKE_CURRENT_BINARY_DIR}/single-file")
add_custom_command(
  OUTPUT "${bundle}/SingleFile"
  COMMAND "${CILICA_DOTNET}" publish "${CMAKE_CURRENT_SOURCE_DIR}/SingleFile" --output "${bundle}"
          --disable-build-servers --nologo --verbosity quiet "-property:CilicaBuildDir=${PROJECT_BINARY_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:cilica>" "${bundle}/libcilica.so"
  COMMAND "${CMAKE_COMMAND}" -E touch "${bundle}/SingleFile"
  DEPENDS SingleFile/SingleFile.csproj SingleFile/Program.cs cilica dotnet_tests_checked
          "$<TARGET_PROPERTY:dotnet_tests_checked,CILICA_STAMP>"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  JOB_POOL dotnet
  COMMENT "Publishing a single-file program"
  VERBATIM)
add_custom_target(single_file ALL DEPENDS "${bundle}/SingleFile")
# Unlike `dotnet`, the program does not know where .NET is installed.
file(REAL_PATH "${CILICA_DOTNET}" dotnet_root)
cmake_path(GET dotnet_root PARENT_PATH dotnet_root)
cilica_add_device_tests(single_file "${CMAKE_COMMAND}" -E env "DOTNET_ROOT=${dotnet_root}" "${bundle}/SingleFile")
