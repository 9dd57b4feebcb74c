if(NOT TARGET cilica_python)
  return()
endif()

cilica_add_dotnet_project(python_test_kernels kernels/PythonKernels.csproj ALL DEPENDS cilica_dotnet)
add_library(fake_cuda_trace MODULE fake_cuda_trace.cpp)
target_include_directories(fake_cuda_trace PRIVATE ../native/fake_cuda)
target_link_libraries(fake_cuda_trace PRIVATE fake_cuda)

get_target_property(python cilica_python CILICA_INTERPRETER)
set(pytest "${python}" -m pytest -q -rs -p no:cacheprovider)
set(environment
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "PYTHONPYCACHEPREFIX=${CMAKE_CURRENT_BINARY_DIR}/bytecode"
    "CILICA_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache"
    "CILICA_TEST_ASSEMBLY=${CILICA_DOTNET_BIN}/PythonKernels/release/PythonKernels.dll")

foreach(device cpu opencl)
  add_test(NAME python.${device} COMMAND ${pytest} "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(python.${device} PROPERTIES ENVIRONMENT "${environment};CILICA_DEVICE=${device}")
endforeach()

# Python's integers are what variants move to 32 bits most.
add_test(NAME python.variants COMMAND ${pytest} test_language.py test_numbers.py test_random.py
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(python.variants PROPERTIES ENVIRONMENT "${environment};CILICA_DEVICE=cpu;CILICA_VARIANTS=always")

# The kernels that CUDA runs, and those that stand in for the maths libraries.
add_test(NAME python.own_kernels COMMAND ${pytest} test_algorithms.py test_maths_libraries.py
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(python.own_kernels PROPERTIES
  ENVIRONMENT "${environment};CILICA_DEVICE=cpu;CILICA_CPU_LANES=gpu;CILICA_LIBRARIES=none")

add_test(NAME python.fake_cuda COMMAND ${pytest} "${CMAKE_CURRENT_SOURCE_DIR}/test_cuda_streams.py")
set_tests_properties(python.fake_cuda PROPERTIES
  ENVIRONMENT "${environment};CILICA_DEVICE=cuda;CILICA_TEST_FAKE_CUDA=$<TARGET_FILE:fake_cuda_trace>")
