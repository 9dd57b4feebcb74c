cilica_add_dotnet_project(dask_example kernels/DaskKernels.csproj ALL DEPENDS cilica_dotnet)

if(TARGET cilica_python)
  get_target_property(python cilica_python CILICA_INTERPRETER)
  cilica_add_device_tests(nbody "${CMAKE_COMMAND}" -E env "PYTHONPATH=${PROJECT_BINARY_DIR}/python"
                          PYTHONDONTWRITEBYTECODE=1 "${python}" "${CMAKE_CURRENT_SOURCE_DIR}/nbody.py")
endif()
