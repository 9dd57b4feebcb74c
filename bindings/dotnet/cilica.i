/* Generates the P/Invoke layer from cilica.h. Nothing is marshalled: each C struct becomes a blittable C# struct, and
 * each pointer stays a pointer, so a call allocates nothing. */
%module(imclassname="Imports") Abi

%{
#include "cilica.h"
%}

%pragma(csharp) imclassclassmodifiers="internal unsafe class"
%pragma(csharp) moduleclassmodifiers="internal static unsafe class"

%apply unsigned int { uint32_t };
%apply int { int32_t };
%apply long long { int64_t };
%apply unsigned long long { uint64_t };

/* The import is called from a method of its own, so that the library is loaded before Mono binds it. */
%define LOADED_CALL(C_TYPE, CSHARP_TYPE)
%typemap(csout) C_TYPE %{ {
    NativeLoader.Require();
    return Call();
    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    CSHARP_TYPE Call() => (CSHARP_TYPE)$imcall;
  }%}
%enddef

%define POINTER(C_TYPE, CSHARP_TYPE)
%typemap(ctype) C_TYPE "void *"
%typemap(imtype) C_TYPE "CSHARP_TYPE"
%typemap(cstype) C_TYPE "CSHARP_TYPE"
%typemap(in) C_TYPE "$1 = ($1_ltype)$input;"
%typemap(out) C_TYPE "$result = (void *)$1;"
%typemap(csin) C_TYPE "$csinput"
LOADED_CALL(C_TYPE, CSHARP_TYPE)
%enddef

LOADED_CALL(enum SWIGTYPE, $csclassname)

POINTER(SWIGTYPE *, void*)
POINTER(void *, void*)
POINTER(void **, void**)
POINTER(const void *const *, void**)
POINTER(char *, byte*)
POINTER(char **, byte**)
POINTER(const char *const *, byte**)
POINTER(cilica_print_handler, System.IntPtr)
POINTER(cilica_object_inspector, System.IntPtr)
POINTER(int32_t *, int*)
POINTER(double *, double*)
POINTER(uint32_t *, uint*)
POINTER(uint64_t *, ulong*)

%typemap(cstype) SWIGTYPE * "$*csclassname*"

/* SWIG sees a nested struct as a pointer to it. */
%typemap(cstype) cilica_dim3 * "cilica_dim3"

%typemap(csclassmodifiers) enum SWIGTYPE "internal enum"
%typemap(csclassmodifiers) SWIGTYPE "internal unsafe struct"
%typemap(csinterfaces) SWIGTYPE ""
%typemap(csbody) SWIGTYPE ""
%typemap(csdispose) SWIGTYPE ""
%typemap(csdisposing, methodname="Dispose", methodmodifiers="private") SWIGTYPE ""
%nodefaultctor;
%nodefaultdtor;

/* A field becomes an automatic property, which C# lays out in order. That leaves the native accessors unused, so the
 * setters are dropped; the tests compare the two layouts through the getters. */
%immutable;
%typemap(csvarout) int, int32_t, unsigned int, uint32_t, int64_t, uint64_t, enum SWIGTYPE, SWIGTYPE *, void *,
                   char * " get; set;"

#define CILICA_API
%include "cilica.h"
