// The part of Mono's embedding API that we use, as mono-2.0's headers declare it. It is loaded at run time, so Cilica
// builds and runs without Mono.
#pragma once

#include <cstdint>

namespace cilica::mono {

struct Assembly;
struct AssemblyName;
struct Class;
struct Domain;
struct Image;
struct Method;
struct MethodDescription;
struct Object;
struct Type;

using AssemblyHook = Assembly* (*)(AssemblyName * name, void* context);
using LogHandler = void (*)(const char* domain, const char* level, const char* message, int32_t is_fatal,
                            void* context);

// The name of each, after "mono_", and its type.
#define CILICA_MONO_FUNCTIONS(F)                                      \
  F(config_parse, void(const char*))                                  \
  F(jit_parse_options, void(int, char**))                             \
  F(trace_set_log_handler, void(LogHandler, void*))                   \
  F(debug_init, void(int))                                            \
  F(jit_init_version, Domain*(const char*, const char*))              \
  F(domain_set_config, void(Domain*, const char*, const char*))       \
  F(install_assembly_postload_search_hook, void(AssemblyHook, void*)) \
  F(assembly_name_get_name, const char*(AssemblyName*))               \
  F(assembly_open, Assembly*(const char*, int*))                      \
  F(assembly_getrootdir, const char*())                               \
  F(get_corlib, Image*())                                             \
  F(image_get_assembly, Assembly*(Image*))                            \
  F(method_desc_new, MethodDescription*(const char*, int32_t))        \
  F(method_desc_search_in_image, Method*(MethodDescription*, Image*)) \
  F(method_desc_free, void(MethodDescription*))                       \
  F(object_get_virtual_method, Method*(Object*, Method*))             \
  F(runtime_invoke, Object*(Method*, void*, void**, Object**))        \
  F(object_new, Object*(Domain*, Class*))                             \
  F(object_get_class, Class*(Object*))                                \
  F(object_unbox, void*(Object*))                                     \
  F(reflection_type_get_type, Type*(Object*))                         \
  F(class_from_mono_type, Class*(Type*))                              \
  F(class_from_name, Class*(Image*, const char*, const char*))        \
  F(class_get_rank, int(Class*))                                      \
  F(class_value_size, int32_t(Class*, uint32_t*))                     \
  F(get_object_class, Class*())                                       \
  F(get_string_class, Class*())                                       \
  F(array_new, Object*(Domain*, Class*, uintptr_t))                   \
  F(array_new_full, Object*(Domain*, Class*, uintptr_t*, intptr_t*))  \
  F(array_length, uintptr_t(Object*))                                 \
  F(array_element_size, int32_t(Class*))                              \
  F(array_addr_with_size, char*(Object*, int, uintptr_t))             \
  F(string_new, Object*(Domain*, const char*))                        \
  F(string_new_utf16, Object*(Domain*, const uint16_t*, int32_t))     \
  F(string_chars, uint16_t*(Object*))                                 \
  F(string_length, int(Object*))                                      \
  F(string_to_utf8, char*(Object*))                                   \
  F(free, void(void*))                                                \
  F(gchandle_new, uint32_t(Object*, int32_t))                         \
  F(gchandle_free, void(uint32_t))

struct Api {
  /// Throws `Error`.
  Api();

  template <typename Function>
  using Pointer = Function*;
#define CILICA_DECLARE(name, ...) Pointer<__VA_ARGS__> name = nullptr;
  CILICA_MONO_FUNCTIONS(CILICA_DECLARE)
#undef CILICA_DECLARE
};

}  // namespace cilica::mono
