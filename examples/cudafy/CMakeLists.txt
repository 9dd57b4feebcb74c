cilica_add_dotnet_program(cudafy_csharp csharp/CudafyCSharp.csproj ALL)
cilica_add_dotnet_program(cudafy_visual_basic visual-basic/CudafyVisualBasic.vbproj ALL)

if(CILICA_BUILD_TESTS)
  find_program(CILICA_MONO mono REQUIRED)
  cilica_add_device_tests(cudafy_csharp "${CILICA_MONO}" "${cudafy_csharp_DIR}/CudafyCSharp.exe")
  cilica_add_device_tests(cudafy_visual_basic "${CILICA_DOTNET}" "${cudafy_visual_basic_DIR}/CudafyVisualBasic.dll")
endif()
