cilica_add_dotnet_program(image_pipeline ImagePipeline.csproj ALL)
cilica_add_device_tests(image_pipeline "${CILICA_DOTNET}" "${image_pipeline_DIR}/ImagePipeline.dll")
