# Links a file into a target as the bytes `<symbol>` and their count `<symbol>_size`.
function(cilica_embed target symbol file)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.S")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
  .section .rodata.@symbol@, "a"
  .globl @symbol@, @symbol@_size
  .hidden @symbol@, @symbol@_size
  .balign 16
@symbol@:
  .incbin "@file@"
1:
  .balign 4
@symbol@_size:
  .long 1b - @symbol@
  .section .note.GNU-stack, "", %progbits
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${file}")
  target_sources(${target} PRIVATE "${source}")
endfunction()
