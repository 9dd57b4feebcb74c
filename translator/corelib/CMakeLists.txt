# The class library that kernels see. It is only ever read by the translator, so it refers to no other assembly.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cs)
set(assembly "${CMAKE_CURRENT_BINARY_DIR}/Cilica.Corelib.dll")
# Silenced: extern methods without DllImport, fields that only the translator writes, equality operators without
# GetHashCode, and pointers to managed types.
add_custom_command(
  OUTPUT "${assembly}"
  COMMAND ${CILICA_CSC} -target:library -nostdlib -noconfig -runtimemetadataversion:v4.0.30319 -unsafe -optimize
          -nullable:enable -warnaserror -nowarn:CS0626,CS0169,CS0649,CS0659,CS0660,CS0661,CS8500 "-out:${assembly}"
          ${sources}
  DEPENDS ${sources}
  COMMENT "Compiling the kernels' class library"
  VERBATIM)
add_custom_target(cilica_corelib DEPENDS "${assembly}")
