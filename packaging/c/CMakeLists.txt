# What makes the component "native" a package for C and C++, which works wherever it is unpacked.
include(CMakePackageConfigHelpers)

install(EXPORT Cilica NAMESPACE Cilica:: FILE CilicaConfig.cmake DESTINATION lib/cmake/Cilica COMPONENT native)
write_basic_package_version_file(CilicaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/CilicaConfigVersion.cmake" DESTINATION lib/cmake/Cilica COMPONENT native)

configure_file(cilica.pc.in cilica.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/cilica.pc" DESTINATION lib/pkgconfig COMPONENT native)

install(FILES ../README.md ../THIRD-PARTY-NOTICES.txt "${PROJECT_SOURCE_DIR}/LICENSE"
        DESTINATION share/doc/cilica COMPONENT native)
