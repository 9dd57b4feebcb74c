# The `cilica` package. A copy that can be imported is kept in python/ of the build folder.
set(CILICA_PYTHON_INSTALL_DIR python/cilica CACHE STRING "Where the Python package is installed, under the prefix")

# The interpreter is named outright, so that CMake does not search the rest of its environment.
set(private_python "${PROJECT_SOURCE_DIR}/build/tools/python/bin/python3")
if(NOT Python_EXECUTABLE AND EXISTS "${private_python}" AND NOT CMAKE_CROSSCOMPILING)
  set(Python_EXECUTABLE "${private_python}")
endif()
if(NOT Python_EXECUTABLE)
  message(STATUS "The Python package is left out. Set Python_EXECUTABLE to build it.")
  return()
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -c "import pybind11; print(pybind11.get_include())"
                OUTPUT_VARIABLE pybind11_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
Python_add_library(cilica_python MODULE WITH_SOABI ${sources})
target_include_directories(cilica_python SYSTEM PRIVATE "${pybind11_headers}")
target_link_libraries(cilica_python PRIVATE cilica)
cilica_make_portable(cilica_python)

set(package "${PROJECT_BINARY_DIR}/python/cilica")
set_target_properties(cilica_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY "${package}"
  INSTALL_RPATH "$ORIGIN;$ORIGIN/../../lib"
  CILICA_INTERPRETER "${Python_EXECUTABLE}"
)

file(GLOB files CONFIGURE_DEPENDS cilica/*.py cilica/*.pyi cilica/py.typed)
file(MAKE_DIRECTORY "${package}")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK "${file}" "${package}/${name}" SYMBOLIC COPY_ON_ERROR)
endforeach()

install(TARGETS cilica_python LIBRARY DESTINATION "${CILICA_PYTHON_INSTALL_DIR}" COMPONENT python)
install(FILES ${files} DESTINATION "${CILICA_PYTHON_INSTALL_DIR}" COMPONENT python)
