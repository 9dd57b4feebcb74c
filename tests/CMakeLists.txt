find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(native)
add_subdirectory(devicelib)
add_subdirectory(dotnet)
add_subdirectory(cases)
add_subdirectory(random)
add_subdirectory(translator)
