# A Mali's limits need no ARM: they are put on PoCL. ./build.sh test-arm runs the rest of this folder.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(mali_layer MODULE mali/layer.c)
cilica_add_dotnet_program(mali_limits mali/MaliLimits.csproj ALL)
add_test(NAME mali.limits COMMAND "${CILICA_DOTNET}" "${mali_limits_DIR}/MaliLimits.dll")
set_tests_properties(mali.limits PROPERTIES
  ENVIRONMENT "OPENCL_LAYERS=$<TARGET_FILE:mali_layer>;POCL_DEVICES=pthread pthread;OCL_ICD_VENDORS=pocl.icd")
