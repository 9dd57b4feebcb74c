cilica_add_dotnet_program(module_file_example ModuleFile.csproj ALL)
cilica_add_device_tests(module_file_example "${CILICA_DOTNET}" "${module_file_example_DIR}/ModuleFile.dll")
