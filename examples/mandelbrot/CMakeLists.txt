cilica_add_dotnet_program(demo Mandelbrot.csproj ALL)
cilica_add_device_tests(demo "${CILICA_DOTNET}" "${demo_DIR}/Mandelbrot.dll")
