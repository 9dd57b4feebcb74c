# Defines cilica_llvm: LLVM 22's static libraries, with the NVPTX back end and the host's own.
# LLVM's CMake package is not used: it demands tools and libraries that we never link, and cannot serve a sysroot.
find_path(CILICA_LLVM_ROOT include/llvm/IR/Module.h PATHS /usr/lib/llvm-22 NO_DEFAULT_PATH
          DOC "Where LLVM 22 is installed, with its static libraries")
if(NOT CILICA_LLVM_ROOT)
  message(FATAL_ERROR "LLVM 22 is needed: install llvm-22-dev, or set CILICA_LLVM_ROOT.")
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
  set(host_back_end AArch64CodeGen AArch64Desc AArch64Info AArch64Utils)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^arm")
  set(host_back_end ARMCodeGen ARMDesc ARMInfo ARMUtils)
else()
  set(host_back_end X86CodeGen X86Desc X86Info)
endif()

set(llvm_libraries
    ${host_back_end} NVPTXCodeGen NVPTXDesc NVPTXInfo OrcJIT OrcTargetProcess OrcShared JITLink ExecutionEngine
    RuntimeDyld WindowsDriver Option Passes IRPrinter HipStdPar Coroutines ipo Instrumentation Vectorize SandboxIR
    Linker FrontendOpenMP FrontendDirective FrontendAtomic FrontendOffloading FrontendHLSL ObjectYAML CFGuard GlobalISel
    SelectionDAG AsmPrinter CodeGen CodeGenTypes CGData Target ScalarOpts InstCombine AggressiveInstCombine
    ObjCARCOpts TransformUtils BitWriter Analysis ProfileData Symbolize DebugInfoBTF DebugInfoPDB DebugInfoMSF
    DebugInfoCodeView DebugInfoGSYM DebugInfoDWARF DebugInfoDWARFLowLevel Object TextAPI MCDisassembler MCParser
    IRReader AsmParser MC BitReader Core Remarks BitstreamReader BinaryFormat TargetParser Support Demangle)
list(TRANSFORM llvm_libraries REPLACE "(.+)" "${CILICA_LLVM_ROOT}/lib/libLLVM\\1.a")

find_library(CILICA_ZLIB libz.a REQUIRED)
find_library(CILICA_ZSTD libzstd.a REQUIRED)

add_library(cilica_llvm INTERFACE)
target_include_directories(cilica_llvm SYSTEM INTERFACE "${CILICA_LLVM_ROOT}/include")
target_link_libraries(cilica_llvm INTERFACE "$<LINK_GROUP:RESCAN,${llvm_libraries}>" ${CILICA_ZLIB} ${CILICA_ZSTD}
                                            ${CMAKE_DL_LIBS})
