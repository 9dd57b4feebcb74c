find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(native)
add_subdirectory(devicelib)
add_subdirectory(dotnet)
add_subdirectory(arm)
add_subdirectory(cases)
add_subdirectory(random)
add_subdirectory(translator)
add_subdirectory(command)
add_subdirectory(python)
add_subdirectory(fuzz)

# No test may use the user's own disk cache. ctest runs this script, and its tests inherit the variable.
file(CONFIGURE OUTPUT own_cache.cmake CONTENT "set(ENV{CILICA_CACHE_DIR} [[${CMAKE_CURRENT_BINARY_DIR}/cache]])\n")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/own_cache.cmake")
