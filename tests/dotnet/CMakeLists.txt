cilica_add_dotnet_project(dotnet_tests_visual_basic VisualBasicUser/VisualBasicUser.vbproj DEPENDS cilica_dotnet)
cilica_add_dotnet_project(dotnet_tests_checked VisualBasicKernels/CheckedKernels.vbproj DEPENDS cilica_dotnet)
cilica_add_dotnet_project(dotnet_tests_unchecked VisualBasicKernels/UncheckedKernels.vbproj DEPENDS cilica_dotnet)
cilica_add_dotnet_program(dotnet_tests Cilica.Tests/Cilica.Tests.csproj ALL
  DEPENDS dotnet_tests_visual_basic dotnet_tests_checked dotnet_tests_unchecked)
add_test(NAME dotnet.api COMMAND "${CILICA_DOTNET}" test "${dotnet_tests_DIR}/Cilica.Tests.dll")
set_tests_properties(dotnet.api PROPERTIES LABELS dotnet)

find_program(CILICA_MONO mono REQUIRED)
cilica_add_dotnet_program(mono_smoke MonoSmoke/MonoSmoke.csproj ALL)
cilica_add_device_tests(mono_smoke "${CILICA_MONO}" "${mono_smoke_DIR}/MonoSmoke.exe")
