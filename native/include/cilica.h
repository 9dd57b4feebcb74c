/* Cilica: run kernels on CUDA, OpenCL and the CPU.
 *
 * These rules hold for every function.
 *
 * Errors    A function returns CILICA_OK or the kind of error. cilica_last_error() gives the cause. A function that
 *           fails writes none of its outputs. Nothing here throws or ends the process.
 * Handles   A handle is a counted reference. Each function that hands one out gives the caller one count, to be
 *           returned with cilica_release(). Objects and queued work keep alive whatever they use, so handles can be
 *           released in any order. A released handle, or one of the wrong kind, is CILICA_ERROR_INVALID_HANDLE.
 * Threads   Any function may be called from any thread at any time.
 * Structs   A struct that begins with `struct_size` can grow. Zero it and set that field to its sizeof; a field left
 *           zero takes its default.
 * Text      Strings are UTF-8 and end with NUL. A string that describes an object lives as long as that object.
 */
#ifndef CILICA_H
#define CILICA_H

#include <stdint.h>

#ifndef CILICA_API
#if defined(__GNUC__)
#define CILICA_API __attribute__((visibility("default")))
#else
#define CILICA_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum cilica_status {
  CILICA_OK = 0,
  CILICA_ERROR_INVALID_ARGUMENT = 1,
  CILICA_ERROR_INVALID_HANDLE = 2,
  CILICA_ERROR_NO_DEVICE = 3,     /* the device asked for is not present */
  CILICA_ERROR_NOT_FOUND = 4,     /* no such file or kernel */
  CILICA_ERROR_BAD_FILE = 5,      /* not an assembly or a module file, or a damaged one */
  CILICA_ERROR_UNSUPPORTED = 6,   /* the kernel uses something that cannot run on the device */
  CILICA_ERROR_COMPILE = 7,       /* the driver rejected the code; the message holds its log */
  CILICA_ERROR_OUT_OF_MEMORY = 8, /* on the device or the host; both stay usable */
  CILICA_ERROR_KERNEL_FAULT = 9,  /* see cilica_last_fault(); the device stays usable */
  CILICA_ERROR_DRIVER = 10,
  CILICA_ERROR_DEVICE_LOST = 11, /* the device is unusable until the process restarts */
  CILICA_ERROR_INTERNAL = 12,    /* a bug in Cilica */
  CILICA_ERROR_FILE_WRITE = 13,  /* a file cannot be written; any old one is as it was */
  CILICA_ERROR_NO_MONO = 14,     /* .NET code must run on the host, and Mono is absent or has stopped */
  CILICA_ERROR_EXCEPTION = 15, /* .NET code on the host threw; the message starts with the type's full name and ": " */
  CILICA_STATUS_FORCE_32_BIT = 0x7fffffff
} cilica_status;

typedef enum cilica_fault_kind {
  CILICA_FAULT_INDEX = 1, /* `value` is the index and `limit` the length */
  CILICA_FAULT_DIVIDE_BY_ZERO = 2,
  CILICA_FAULT_OVERFLOW = 3,
  CILICA_FAULT_NULL = 4,
  CILICA_FAULT_THROW = 5,
  CILICA_FAULT_ASSERT = 6,
  CILICA_FAULT_DIVERGENT_BARRIER = 7, /* threads of one block waited at different barriers */
  CILICA_FAULT_RECURSION = 8,         /* `limit` is the deepest nesting allowed */
  CILICA_FAULT_KIND_FORCE_32_BIT = 0x7fffffff
} cilica_fault_kind;

typedef struct cilica_dim3 {
  uint32_t x;
  uint32_t y;
  uint32_t z;
} cilica_dim3;

typedef struct cilica_fault {
  uint32_t struct_size;
  cilica_fault_kind kind;
  int64_t value;
  int64_t limit;
  cilica_dim3 block;
  cilica_dim3 thread;
  const char* kernel;
  const char* method; /* the kernel, or the helper in which it faulted */
  const char* file;   /* empty without debug symbols */
  uint32_t line;      /* 0 without debug symbols */
} cilica_fault;

/* The version of this library, as "major.minor.patch". */
CILICA_API const char* cilica_version(void);

/* The cause of this thread's latest error. The text lives until this thread's next error. */
CILICA_API const char* cilica_last_error(void);

/* The details of this thread's latest CILICA_ERROR_KERNEL_FAULT. Its strings live until this thread's next fault. */
CILICA_API cilica_status cilica_last_fault(cilica_fault* out_fault);

/* One of the problems that keep a kernel from being translated. */
typedef struct cilica_refusal {
  uint32_t struct_size;
  uint32_t code; /* 1 for CIL001, and so on */
  uint32_t line; /* 0 without debug symbols */
  uint32_t column;
  const char* file; /* empty without debug symbols */
  const char* problem;
  const char* advice;
  const char* call_chain; /* from the problem out to the kernel, one method a line */
} cilica_refusal;

/* The problems that this thread's latest error lists; most kinds of error have none. They live as long as its text. */
CILICA_API uint32_t cilica_last_refusal_count(void);
CILICA_API cilica_status cilica_last_refusal(uint32_t index, cilica_refusal* out_refusal);

/* ---- Handles ---- */

/* Zero is never a valid handle. */
typedef uint64_t cilica_handle;
typedef cilica_handle cilica_device;
typedef cilica_handle cilica_stream;
typedef cilica_handle cilica_event;
typedef cilica_handle cilica_buffer;
typedef cilica_handle cilica_pinned;
typedef cilica_handle cilica_module;
typedef cilica_handle cilica_kernel;

CILICA_API cilica_status cilica_retain(cilica_handle handle);

/* Releasing zero does nothing. Releasing works on a lost device too. */
CILICA_API cilica_status cilica_release(cilica_handle handle);

/* ---- Devices ----
 *
 * When the environment variable CILICA_DEVICE is set (cuda[:N], opencl[:N], cpu or emulator), every kind has exactly
 * one device, the one that it names, and every index opens it.
 */

typedef enum cilica_device_kind {
  CILICA_DEVICE_ANY = 0, /* all devices, best first: GPUs, the built-in CPU device, other OpenCL devices */
  CILICA_DEVICE_CUDA = 1,
  CILICA_DEVICE_OPENCL = 2,
  CILICA_DEVICE_CPU = 3,
  CILICA_DEVICE_KIND_FORCE_32_BIT = 0x7fffffff
} cilica_device_kind;

typedef enum cilica_device_flag {
  CILICA_DEVICE_IS_GPU = 1,
  CILICA_DEVICE_HAS_FLOAT64 = 2,
  CILICA_DEVICE_HAS_INT64_ATOMICS = 4,
  CILICA_DEVICE_HAS_EXACT_FLOAT32 = 8, /* keeps denormals, and rounds division and square root correctly */
  CILICA_DEVICE_SHARES_HOST_MEMORY = 16,
  CILICA_DEVICE_FLAG_FORCE_32_BIT = 0x7fffffff
} cilica_device_flag;

typedef struct cilica_device_properties {
  uint32_t struct_size;
  cilica_device_kind kind;
  uint32_t index; /* among the devices of its kind */
  uint32_t flags; /* cilica_device_flag bits */
  uint64_t memory_bytes;
  uint64_t max_buffer_bytes;
  uint32_t shared_bytes_per_block;
  uint32_t max_threads_per_block;
  cilica_dim3 max_block;
  cilica_dim3 max_grid;
  uint32_t warp_size;
  uint32_t processor_count; /* multiprocessors, compute units or cores */
  uint32_t clock_khz;       /* 0 when unknown */
  uint32_t version_major;   /* the compute capability, or the OpenCL version; 0.0 on the CPU device */
  uint32_t version_minor;
  const char* name;
  const char* platform;
  const char* driver_version;
} cilica_device_properties;

typedef enum cilica_device_choice {
  CILICA_CHOICE_NONE = 0, /* CILICA_DEVICE is not set */
  CILICA_CHOICE_DEVICE = 1,
  /* The device is the CPU device, and a binding that can should run kernels in its own language instead. */
  CILICA_CHOICE_EMULATOR = 2,
  CILICA_DEVICE_CHOICE_FORCE_32_BIT = 0x7fffffff
} cilica_device_choice;

/* What CILICA_DEVICE asks for. */
CILICA_API cilica_status cilica_device_get_choice(cilica_device_choice* out_choice);

/* A missing or broken driver is not an error: it has zero devices. */
CILICA_API cilica_status cilica_device_count(cilica_device_kind kind, uint32_t* out_count);

/* Lists the devices of a kind and says why any driver or device is absent. The text lives until this thread's next
 * call of this function. */
CILICA_API cilica_status cilica_device_report(cilica_device_kind kind, const char** out_text);

/* (CILICA_DEVICE_ANY, 0) is the best device present. Opening is cheap: the driver's context is made on first use. */
CILICA_API cilica_status cilica_device_open(cilica_device_kind kind, uint32_t index, cilica_device* out_device);

/* Starts to make that context on another thread, for a caller that is about to use the device. */
CILICA_API cilica_status cilica_device_warm_up(cilica_device device);

CILICA_API cilica_status cilica_device_get_properties(cilica_device device, cilica_device_properties* out_properties);

/* The memory of released buffers is kept for later ones, up to an eighth of the device's, and counts as free. It goes
 * back to the driver when we run out, or on request, so that another library can have it. */
CILICA_API cilica_status cilica_device_get_free_memory(cilica_device device, uint64_t* out_bytes);
CILICA_API cilica_status cilica_device_release_spare_memory(cilica_device device);

/* `attribute` is a CUdevice_attribute of NVIDIA's driver. On a device of another kind, the value is 0. */
CILICA_API cilica_status cilica_device_get_cuda_attribute(cilica_device device, uint32_t attribute, int32_t* out_value);

/* The one stream that all users of the device share. */
CILICA_API cilica_status cilica_device_get_stream(cilica_device device, cilica_stream* out_stream);

/* Waits for every stream of the device. */
CILICA_API cilica_status cilica_device_synchronize(cilica_device device);

/* ---- Streams and events ----
 *
 * Work on one stream runs in order. Streams do not wait for each other, except through events. A kernel's fault is
 * reported once, at the latest by the next call that waits for its stream.
 */

/* Making a device's second stream may wait for the work on its first. */
CILICA_API cilica_status cilica_stream_create(cilica_device device, cilica_stream* out_stream);

CILICA_API cilica_status cilica_stream_synchronize(cilica_stream stream);

/* Later work on the stream waits for the event, which must be of the same device. */
CILICA_API cilica_status cilica_stream_wait_event(cilica_stream stream, cilica_event event);

/* Makes an event that is reached when the work now on the stream has finished. */
CILICA_API cilica_status cilica_event_record(cilica_stream stream, cilica_event* out_event);

CILICA_API cilica_status cilica_event_is_reached(cilica_event event, uint32_t* out_is_reached);

CILICA_API cilica_status cilica_event_synchronize(cilica_event event);

/* Waits for the event without keeping a core busy, and leaves any fault for the next wait to report. */
CILICA_API cilica_status cilica_event_sleep(cilica_event event);

/* Waits for both events, which must be of one device, and gives the time from the first to the second. */
CILICA_API cilica_status cilica_event_get_elapsed(cilica_event start, cilica_event end, double* out_seconds);

/* ---- Graphs ----
 *
 * A graph is a stream that runs nothing. It records launches, and the copies and clears that do not wait, so that they
 * can be queued again and again for much less than they cost one by one. Values are read when they are recorded, and
 * buffers when the work runs. Arrays in host memory, events and waits are refused.
 */

CILICA_API cilica_status cilica_graph_create(cilica_device device, cilica_stream* out_graph);

/* Queues on `stream` all that the graph has recorded so far. */
CILICA_API cilica_status cilica_graph_replay(cilica_stream graph, cilica_stream stream);

/* ---- Memory ----
 *
 * Sizes and offsets are in bytes. A stream and the memory used with it must be of one device.
 */

typedef enum cilica_buffer_flag {
  CILICA_BUFFER_UNINITIALIZED = 1, /* skip zeroing, for a buffer that is about to be overwritten */
  CILICA_BUFFER_FLAG_FORCE_32_BIT = 0x7fffffff
} cilica_buffer_flag;

/* The buffer is zeroed and ready on every stream. It may be empty. `flags` holds cilica_buffer_flag bits. */
CILICA_API cilica_status cilica_buffer_create(cilica_device device, uint64_t size, uint32_t flags,
                                              cilica_buffer* out_buffer);

CILICA_API cilica_status cilica_buffer_get_size(cilica_buffer buffer, uint64_t* out_size);

/* For a buffer of the CPU device. The pointer is valid until the handle is released, and NULL for an empty buffer. */
CILICA_API cilica_status cilica_buffer_get_host_pointer(cilica_buffer buffer, void** out_pointer);

/* These two take any host memory. They wait for the stream, and return when the copy is done. */
CILICA_API cilica_status cilica_buffer_write(cilica_stream stream, cilica_buffer buffer, uint64_t offset,
                                             const void* source, uint64_t size);
CILICA_API cilica_status cilica_buffer_read(cilica_stream stream, cilica_buffer buffer, uint64_t offset,
                                            void* destination, uint64_t size);

/* Queues a copy within one device. The ranges may overlap. */
CILICA_API cilica_status cilica_buffer_copy(cilica_stream stream, cilica_buffer destination,
                                            uint64_t destination_offset, cilica_buffer source, uint64_t source_offset,
                                            uint64_t size);

/* Queues the zeroing of a range. */
CILICA_API cilica_status cilica_buffer_clear(cilica_stream stream, cilica_buffer buffer, uint64_t offset,
                                             uint64_t size);

/* Zeroed host memory that the device can copy from and to while the host goes on. */
CILICA_API cilica_status cilica_pinned_create(cilica_device device, uint64_t size, cilica_pinned* out_pinned);

/* The pointer is valid until the handle is released. */
CILICA_API cilica_status cilica_pinned_get_pointer(cilica_pinned pinned, void** out_pointer);

/* These two queue a copy and return. */
CILICA_API cilica_status cilica_buffer_write_async(cilica_stream stream, cilica_buffer buffer, uint64_t offset,
                                                   cilica_pinned source, uint64_t source_offset, uint64_t size);
CILICA_API cilica_status cilica_buffer_read_async(cilica_stream stream, cilica_buffer buffer, uint64_t offset,
                                                  cilica_pinned destination, uint64_t destination_offset,
                                                  uint64_t size);

/* ---- Sharing with other libraries ----
 *
 * An address is a CUdeviceptr of the device's primary context on CUDA, and a pointer on the CPU device. A native stream
 * is a CUstream; 1 is the legacy default stream and 2 the calling thread's. OpenCL devices share nothing.
 */

/* A buffer over memory that stays its owner's. The memory must outlive the buffer and the work queued on it. Releasing
 * the buffer does not wait. A copy between two buffers must not overlap. */
CILICA_API cilica_status cilica_buffer_wrap(cilica_device device, uint64_t address, uint64_t size,
                                            cilica_buffer* out_buffer);

/* It is 0 for an empty buffer. The first call may wait for the device, and so will releasing the buffer. */
CILICA_API cilica_status cilica_buffer_get_address(cilica_buffer buffer, uint64_t* out_address);

/* A stream that queues its work on a native one, which must outlive it. */
CILICA_API cilica_status cilica_stream_wrap(cilica_device device, uint64_t native, cilica_stream* out_stream);

CILICA_API cilica_status cilica_stream_get_native(cilica_stream stream, uint64_t* out_native);

/* Later work on the stream waits for the work now on the native one. */
CILICA_API cilica_status cilica_stream_wait_native(cilica_stream stream, uint64_t native);

/* Later work on the native stream waits for the work now on the stream. */
CILICA_API cilica_status cilica_stream_hold_native(cilica_stream stream, uint64_t native);

/* ---- Modules ----
 *
 * Modules and kernels belong to no device. A kernel is compiled for a device when it is first used there.
 */

/* .NET runtimes lay out some structs differently, and kernels must agree with the host that fills their buffers. */
typedef enum cilica_runtime {
  CILICA_RUNTIME_DOTNET = 0,
  CILICA_RUNTIME_MONO = 1,
  CILICA_RUNTIME_FORCE_32_BIT = 0x7fffffff
} cilica_runtime;

typedef struct cilica_assembly_descriptor {
  uint32_t struct_size;
  cilica_runtime runtime;
  /* The assembly's file. Assemblies that it calls, and its portable PDB, are looked for beside it. */
  const char* path;
  /* Optional: the 16 bytes of the module version id that the file must have. It catches a file that was rebuilt after
   * the program loaded it. */
  const void* version_id;
  /* Optional: the files of other assemblies that kernels may call, when they are not beside `path`. */
  const char* const* reference_paths;
  uint32_t reference_count;
  /* Optional, for an assembly with no file that a .NET runtime has loaded into this process: any address within its
   * metadata. `path` then says where the file would be. */
  const void* loaded_metadata;
  /* Optional: the same for each of `reference_paths`, or NULL for one with a file. They must stay loaded while the
   * module is in use. */
  const void* const* loaded_references;
} cilica_assembly_descriptor;

CILICA_API cilica_status cilica_module_open_assembly(const cilica_assembly_descriptor* descriptor,
                                                     cilica_module* out_module);

typedef enum cilica_language {
  CILICA_LANGUAGE_PTX = 1,
  CILICA_LANGUAGE_OPENCL_C = 2,
  CILICA_LANGUAGE_LLVM_IR = 3, /* for reading only: it does not load */
  CILICA_LANGUAGE_FORCE_32_BIT = 0x7fffffff
} cilica_language;

/* Hand-written PTX, for CUDA devices, or OpenCL C, for OpenCL devices. Such kernels have no index checks. An array
 * argument reaches them as a bare pointer. */
CILICA_API cilica_status cilica_module_create_from_source(cilica_language language, const char* source,
                                                          cilica_module* out_module);

/* ---- Kernels ---- */

typedef enum cilica_type {
  CILICA_TYPE_STRUCT = 0, /* plain bytes, checked by size */
  CILICA_TYPE_BOOL = 1,
  CILICA_TYPE_CHAR16 = 2,
  CILICA_TYPE_INT8 = 3,
  CILICA_TYPE_UINT8 = 4,
  CILICA_TYPE_INT16 = 5,
  CILICA_TYPE_UINT16 = 6,
  CILICA_TYPE_INT32 = 7,
  CILICA_TYPE_UINT32 = 8,
  CILICA_TYPE_INT64 = 9,
  CILICA_TYPE_UINT64 = 10,
  CILICA_TYPE_FLOAT32 = 11,
  CILICA_TYPE_FLOAT64 = 12,
  CILICA_TYPE_FORCE_32_BIT = 0x7fffffff
} cilica_type;

/* Translates a static void method of an assembly, or finds a kernel in hand-written source. A method is named as
 * "Method", "Type.Method" or "Namespace.Type.Method"; the name must fit exactly one. */
CILICA_API cilica_status cilica_kernel_create(cilica_module module, const char* name, cilica_kernel* out_kernel);

/* What one kernel gives up for speed. A .NET method can also ask for these by attribute. */
typedef enum cilica_kernel_option {
  CILICA_OPTION_FAST_MATH = 1, /* floating-point arithmetic may be fused, regrouped and approximated */
  CILICA_OPTION_UNCHECKED = 2, /* no index checks: a bad index corrupts memory or ends the process */
  CILICA_KERNEL_OPTION_FORCE_32_BIT = 0x7fffffff
} cilica_kernel_option;

/* As cilica_kernel_create(). `options` holds cilica_kernel_option bits; a hand-written kernel takes none. */
CILICA_API cilica_status cilica_kernel_create_with_options(cilica_module module, const char* name, uint32_t options,
                                                           cilica_kernel* out_kernel);

/* What an object that a loop body reaches is at present. */
typedef struct cilica_object {
  const char*
      type; /* the assembly-qualified name of its exact type, or of the type of a delegate's method; NULL for null */
  uint32_t same_as; /* if a shorter start of its path leads to this very object: 1 + the length of that; otherwise 0 */
  /* For a delegate. The token is 0 if it has several methods, or one with no metadata. */
  uint32_t method_token;
  const char* method;
  const char* const* method_arguments;
  uint32_t method_argument_count;
} cilica_object;

/* Describes the object to which some fields lead from a loop body's target, in a zeroed struct. A step with the token 0
 * is a delegate's target. The strings must live until its next call, and it must not call this library. */
typedef void (*cilica_object_inspector)(void* context, const char* const* names, const uint32_t* tokens,
                                        uint32_t length, cilica_object* out_object);

typedef struct cilica_method_descriptor {
  uint32_t struct_size;
  uint32_t token; /* the method's metadata token */
  /* For a method of a generic type, and for a generic method: assembly-qualified names. */
  const char* const* type_arguments;
  uint32_t type_argument_count;
  const char* const* method_arguments;
  uint32_t method_argument_count;
  /* Not 0 for a kernel that cilica_launch_loop() runs. The method takes one to three indices, all int or all long. It
   * may be a lambda or an instance method. */
  uint32_t is_loop_body;
  uint32_t options; /* cilica_kernel_option bits */
  /* Optional: lets a loop body make virtual calls, and call captured delegates. The kernel is then right only for
   * targets about which the same questions get the same answers. */
  cilica_object_inspector inspector;
  void* inspector_context;
} cilica_method_descriptor;

CILICA_API cilica_status cilica_kernel_create_from_method(cilica_module module,
                                                          const cilica_method_descriptor* descriptor,
                                                          cilica_kernel* out_kernel);

/* Translates a Python function for one list of argument types. Both texts are JSON that the Python package of the same
 * release writes; their form can change with any release. */
CILICA_API cilica_status cilica_kernel_create_from_python(const char* program, const char* arguments,
                                                          cilica_kernel* out_kernel);

typedef enum cilica_parameter_origin {
  CILICA_ORIGIN_ARGUMENT = 0,     /* a declared parameter */
  CILICA_ORIGIN_STATIC_FIELD = 1, /* the path's first field is static */
  CILICA_ORIGIN_TARGET = 2,       /* the object to which a loop body belongs */
  CILICA_ORIGIN_FORCE_32_BIT = 0x7fffffff
} cilica_parameter_origin;

typedef enum cilica_parameter_role {
  CILICA_ROLE_VALUE = 0,
  /* A field of plain data. If the kernel may write it, its rank is 1: pass it as an array of one element. */
  CILICA_ROLE_VARIABLE = 1,
  /* A bool: whether the path leads to an object and not to null. Below a null, pass zeros and null arrays. */
  CILICA_ROLE_PRESENCE = 2,
  /* A jagged array is these two. ROWS is an array of int64 that holds a table and the rows, each starting on a word.
   * A row's entry is two words: the bytes from the entry to the row, and (length << 32) + 1; or zeros for null. */
  CILICA_ROLE_ROWS = 3,
  CILICA_ROLE_ROW_TABLE = 4, /* an int64: (the table's first word << 32) + the number of rows; or -1 for null */
  CILICA_ROLE_FORCE_32_BIT = 0x7fffffff
} cilica_parameter_role;

typedef enum cilica_parameter_flag {
  CILICA_PARAMETER_MAY_BE_WRITTEN = 1, /* an array whose elements the kernel may write */
  CILICA_PARAMETER_FLAG_FORCE_32_BIT = 0x7fffffff
} cilica_parameter_flag;

/* One argument of a launch: a number, a struct of plain data, or an array. A declared parameter of such a type is just
 * that. Everything else that a kernel reads, such as an array inside a struct, a static field or a captured variable,
 * is reached from its origin by a path of fields. */
typedef struct cilica_parameter {
  uint32_t struct_size;
  cilica_type type; /* of the value, or of an array's elements */
  uint32_t size;    /* of the value, or of one element */
  uint32_t rank;    /* 0 for a value, 1 to 3 for an array */
  uint32_t flags;   /* cilica_parameter_flag bits */
  cilica_parameter_origin origin;
  cilica_parameter_role role;
  uint32_t argument; /* for CILICA_ORIGIN_ARGUMENT: which declared parameter, not counting a GThread */
  uint32_t path_length;
  const char* name;           /* as the kernel's source writes it, such as "scene.Lights" */
  const char* type_name;      /* likewise */
  const char* declaring_type; /* for CILICA_ORIGIN_STATIC_FIELD: the assembly-qualified name of the field's type */
} cilica_parameter;

/* The arguments that a launch of a translated kernel takes. Those that come from declared parameters are first. */
CILICA_API cilica_status cilica_kernel_get_parameter_count(cilica_kernel kernel, uint32_t* out_count);
CILICA_API cilica_status cilica_kernel_get_parameter(cilica_kernel kernel, uint32_t index,
                                                     cilica_parameter* out_parameter);

/* A step of a parameter's path: the field's name in metadata, and its token in the assembly that declares it. */
CILICA_API cilica_status cilica_kernel_get_parameter_field(cilica_kernel kernel, uint32_t index, uint32_t step,
                                                           const char** out_name, uint32_t* out_token);

/* A parameter's value or element, or a field within it. */
typedef struct cilica_member {
  uint32_t struct_size;
  cilica_type type;
  uint32_t size;
  uint32_t offset;      /* in the struct that holds it */
  uint32_t count;       /* how many lie there in a row: above 1 in a fixed buffer or an inline array */
  uint32_t field_count; /* 0 for a number, and for a struct that is known by its size alone */
  const char* name;     /* of the field */
  const char* type_name;
} cilica_member;

/* For a parameter of CILICA_TYPE_STRUCT from .NET. Position 0 is the struct itself, and each struct is followed by its
 * fields, depth first. */
CILICA_API cilica_status cilica_kernel_get_parameter_member(cilica_kernel kernel, uint32_t index, uint32_t position,
                                                            cilica_member* out_member);

/* The code generated for a translated kernel. With device 0 it is for a typical device and needs no driver. The text
 * lives until this thread's next call of this function. */
CILICA_API cilica_status cilica_kernel_get_code(cilica_kernel kernel, cilica_language language, cilica_device device,
                                                const char** out_text);

typedef struct cilica_kernel_properties {
  uint32_t struct_size;
  uint32_t max_threads_per_block; /* can be below the device's limit */
  uint32_t static_shared_bytes;
  /* On the CPU device: how many threads the general code runs at once in SIMD lanes, and a sentence that says so and,
   * if that is one, why. Elsewhere 1, and a sentence that says that this is not the CPU device. */
  uint32_t lanes;
  const char* lane_note;
} cilica_kernel_properties;

/* Compiles the kernel for the device now, so that its first launch need not. `out_properties` may be NULL. */
CILICA_API cilica_status cilica_kernel_prepare(cilica_kernel kernel, cilica_device device,
                                               cilica_kernel_properties* out_properties);

/* ---- Launches ---- */

typedef enum cilica_argument_flag {
  CILICA_ARGUMENT_NULL = 1,      /* for a parameter with a path alone: this array, which has no elements, is null */
  CILICA_ARGUMENT_READ_ONLY = 2, /* the launch is refused if the kernel may write this array */
  CILICA_ARGUMENT_STRING = 4, /* in the result of cilica_module_call(): this array of CILICA_TYPE_CHAR16 is a string */
  CILICA_ARGUMENT_FLAG_FORCE_32_BIT = 0x7fffffff
} cilica_argument_flag;

/* A number is converted to its parameter's type when that loses nothing, and from float64 to float32 by rounding. An
 * array's element type must be its parameter's. Arrays are dense and row-major. */
typedef struct cilica_argument {
  cilica_type type;     /* of the value, or of an array's elements */
  uint32_t size;        /* of the value, or of one element; needed for CILICA_TYPE_STRUCT alone */
  uint32_t rank;        /* 0 for a value, 1 to 3 for an array */
  uint32_t flags;       /* cilica_argument_flag bits */
  cilica_buffer buffer; /* where an array is; 0 for an array in host memory */
  uint64_t offset;      /* of the array in `buffer`, in bytes */
  uint64_t length0;     /* elements in each dimension, outermost first */
  uint64_t length1;
  uint64_t length2;
  /* The value, or an array in host memory. Such an array is copied to the device, and back if the kernel may write
   * it; the launch then waits for the kernel. */
  void* data;
} cilica_argument;

typedef struct cilica_launch_descriptor {
  uint32_t struct_size;
  cilica_dim3 grid;  /* in blocks; a grid with a zero in it runs nothing */
  cilica_dim3 block; /* in threads */
  uint32_t dynamic_shared_bytes;
  uint32_t argument_count;
  const cilica_argument* arguments;
} cilica_launch_descriptor;

/* Checks the arguments against the kernel's parameters and queues it. Values are read before this returns. */
CILICA_API cilica_status cilica_launch(cilica_stream stream, cilica_kernel kernel,
                                       const cilica_launch_descriptor* descriptor);

typedef struct cilica_loop_descriptor {
  uint32_t struct_size;
  uint32_t argument_count;
  const cilica_argument* arguments;
  /* Each index that the body takes runs from `from` up to but not including `to`. An empty range runs nothing. */
  int64_t from0;
  int64_t to0;
  int64_t from1;
  int64_t to1;
  int64_t from2;
  int64_t to2;
} cilica_loop_descriptor;

/* As cilica_launch(), for a loop body: queues it to run once for each index, in a grid that suits the device. */
CILICA_API cilica_status cilica_launch_loop(cilica_stream stream, cilica_kernel kernel,
                                            const cilica_loop_descriptor* descriptor);

/* ---- Algorithms ----
 *
 * These are our own kernels. An array must be in a buffer, is taken as flat whatever its rank, and may have any length.
 * A call queues its work and returns, unless it says that it waits. One device gives the same bits on every run.
 */

/* A function that an algorithm inlines. It is a translated kernel whose first parameter is an array for the result, and
 * whose next are one for each operand, all of one element. It may only read besides, and must not ask for its thread.
 */
typedef struct cilica_operator {
  cilica_kernel kernel;
  uint32_t argument_count;
  const cilica_argument* arguments; /* for its further parameters */
} cilica_operator;

/* Makes such a kernel of a .NET delegate, which the inspector describes at the empty path. Its further parameters are
 * what it has captured. `type` is the assembly-qualified name of the delegate's type. */
CILICA_API cilica_status cilica_kernel_create_from_delegate(cilica_module module, const char* type,
                                                            cilica_object_inspector inspector, void* context,
                                                            cilica_kernel* out_kernel);

typedef enum cilica_combination {
  CILICA_COMBINE_SUM = 0,      /* in the result's type, in which integers wrap */
  CILICA_COMBINE_WIDE_SUM = 1, /* of integers; the result is a struct of 16 bytes, the low half of 128 bits first */
  CILICA_COMBINE_PRODUCT = 2,  /* as SUM */
  CILICA_COMBINE_MIN = 3,
  CILICA_COMBINE_MAX = 4,
  CILICA_COMBINE_INDEX_OF_MIN = 5, /* the first, as an int64 */
  CILICA_COMBINE_INDEX_OF_MAX = 6,
  CILICA_COMBINE_OPERATOR = 7, /* it must be associative, and need not commute */
  CILICA_COMBINATION_FORCE_32_BIT = 0x7fffffff
} cilica_combination;

/* By default NaN is below every number, as in .NET. The two zeros are equal. */
typedef enum cilica_algorithm_flag {
  CILICA_ORDER_NAN_AS_IN_NUMPY = 1, /* NaN sorts last, and is both the minimum and the maximum */
  CILICA_ORDER_DESCENDING = 2,
  CILICA_ORDER_INDICES = 4,  /* a sort leaves its keys alone, and sets its values to their indices in order */
  CILICA_SCAN_EXCLUSIVE = 8, /* each result leaves out its own element */
  CILICA_ALGORITHM_FLAG_FORCE_32_BIT = 0x7fffffff
} cilica_algorithm_flag;

typedef struct cilica_fold_descriptor {
  uint32_t struct_size;
  cilica_combination combination;
  uint32_t flags; /* cilica_algorithm_flag bits */
  const cilica_argument* source;
  const cilica_operator* map;     /* optional: applied to each element first */
  const cilica_operator* combine; /* for CILICA_COMBINE_OPERATOR */
  /* Optional: a value that goes before all others. With nothing else to give, a sum is 0 and a product 1. */
  const cilica_argument* seed;
  const cilica_argument* result; /* a value to be written, or for a scan an array as long as the source */
} cilica_fold_descriptor;

/* It waits. */
CILICA_API cilica_status cilica_reduce(cilica_stream stream, const cilica_fold_descriptor* descriptor);

CILICA_API cilica_status cilica_scan(cilica_stream stream, const cilica_fold_descriptor* descriptor);

typedef struct cilica_sort_descriptor {
  uint32_t struct_size;
  uint32_t flags; /* cilica_algorithm_flag bits */
  const cilica_argument* keys;
  const cilica_argument* values; /* optional: moved as their keys are */
  /* Optional: gives the number by which an element of `keys` is sorted. The call then waits for those numbers. If there
   * are values, they alone are moved. */
  const cilica_operator* key;
} cilica_sort_descriptor;

/* In place, and stable. It takes as much memory again. */
CILICA_API cilica_status cilica_sort(cilica_stream stream, const cilica_sort_descriptor* descriptor);

typedef struct cilica_select_descriptor {
  uint32_t struct_size;
  const cilica_argument* keys;
  const cilica_operator* test;   /* optional: applied to each key first */
  const cilica_argument* values; /* if NULL, they are the keys' indices, as int64 */
} cilica_select_descriptor;

/* Makes a buffer of the values whose keys are not zero, in order. It waits to count them, and then queues their copy.
 */
CILICA_API cilica_status cilica_select(cilica_stream stream, const cilica_select_descriptor* descriptor,
                                       cilica_buffer* out_buffer, uint64_t* out_count);

typedef struct cilica_histogram_descriptor {
  uint32_t struct_size;
  const cilica_argument* source;
  const cilica_operator* map; /* optional: applied to each element first */
  /* Optional: rising reals, one more than the counts. A bin holds its lower edge, and the last its upper one too. With
   * no edges, each value is the index of its bin. */
  const cilica_argument* edges;
  const cilica_argument* counts; /* of int64; they are overwritten */
} cilica_histogram_descriptor;

/* A value that lies in no bin is left out. */
CILICA_API cilica_status cilica_histogram(cilica_stream stream, const cilica_histogram_descriptor* descriptor);

typedef enum cilica_generator {
  CILICA_GENERATOR_PHILOX = 0, /* Philox4x32-10; docs/libraries.md says how its words become numbers */
  CILICA_GENERATOR_XORWOW = 1, /* cuRAND's default, whose uniform numbers leave out 0 and not 1 */
  CILICA_GENERATOR_FORCE_32_BIT = 0x7fffffff
} cilica_generator;

typedef enum cilica_distribution {
  CILICA_DISTRIBUTION_BITS = 0,       /* integers of any value */
  CILICA_DISTRIBUTION_UNIFORM = 1,    /* from `first` to `second`, which integers include */
  CILICA_DISTRIBUTION_NORMAL = 2,     /* `first` is the mean, and `second` the standard deviation */
  CILICA_DISTRIBUTION_LOG_NORMAL = 3, /* the same, of the logarithm */
  CILICA_DISTRIBUTION_FORCE_32_BIT = 0x7fffffff
} cilica_distribution;

typedef struct cilica_random_descriptor {
  uint32_t struct_size;
  cilica_generator generator;
  cilica_distribution distribution;
  uint64_t seed;
  uint64_t stream;   /* which of the seed's independent sequences */
  uint64_t position; /* how many numbers of this type and distribution to skip */
  const cilica_argument* first;
  const cilica_argument* second;
  const cilica_argument* result;
} cilica_random_descriptor;

CILICA_API cilica_status cilica_fill_random(cilica_stream stream, const cilica_random_descriptor* descriptor);

/* ---- BLAS and FFT ----
 *
 * These use the device's usual library if it is installed, and else our own kernels. If `out_provider` is not NULL, it
 * is set to a name that lives for ever: "cuBLAS", "CLBlast", "OpenBLAS", "cuFFT", "FFTW" or "Cilica". A complex number
 * is a struct of two reals.
 */

/* Takes the name and the arguments of a routine of the reference BLAS, such as "sgemm". Matrices are column-major, and
 * an option is the code of its capital letter. A function's result is one more argument, last, whose data is written;
 * such a call waits. The parameters of rotm and rotmg are one struct of five reals. */
CILICA_API cilica_status cilica_blas(cilica_stream stream, const char* routine, const cilica_argument* arguments,
                                     uint32_t argument_count, const char** out_provider);

typedef enum cilica_fft_kind {
  CILICA_FFT_FORWARD = 0,
  CILICA_FFT_INVERSE = 1,
  CILICA_FFT_FROM_REAL = 2, /* forward; of a last length n, the output has n / 2 + 1 */
  CILICA_FFT_TO_REAL = 3,   /* its inverse */
  CILICA_FFT_KIND_FORCE_32_BIT = 0x7fffffff
} cilica_fft_kind;

typedef enum cilica_fft_flag {
  CILICA_FFT_DIVIDE_BY_POINTS = 1, /* which makes an inverse transform undo a forward one */
  CILICA_FFT_FLAG_FORCE_32_BIT = 0x7fffffff
} cilica_fft_flag;

typedef struct cilica_fft_descriptor {
  uint32_t struct_size;
  cilica_fft_kind kind;
  cilica_type type; /* CILICA_TYPE_FLOAT32 or CILICA_TYPE_FLOAT64 */
  uint32_t flags;   /* cilica_fft_flag bits */
  uint32_t rank;
  uint32_t length0; /* outermost first */
  uint32_t length1;
  uint32_t length2;
  uint32_t batch; /* how many transforms; by default one */
  /* In elements: from one to the next, and from one transform to the next. By default there are no gaps. */
  uint32_t input_stride;
  uint32_t input_distance;
  uint32_t output_stride;
  uint32_t output_distance;
  const cilica_argument* input; /* it is left as it is, unless the output overlaps it */
  const cilica_argument* output;
} cilica_fft_descriptor;

CILICA_API cilica_status cilica_fft(cilica_stream stream, const cilica_fft_descriptor* descriptor,
                                    const char** out_provider);

/* ---- Printing ----
 *
 * What a kernel prints is handed over, message by message, at the latest by the next call that waits for its stream,
 * and before that call reports a fault. By default it goes to standard output, in UTF-8.
 */

typedef enum cilica_text_kind {
  CILICA_TEXT_LITERAL = 0,  /* `text` */
  CILICA_TEXT_VALUE = 1,    /* `bits`, of `type`; for an enum, `text` is the assembly-qualified name of its type */
  CILICA_TEXT_FLOAT16 = 2,  /* `bits` */
  CILICA_TEXT_SEQUENCE = 3, /* `parts`, one after another */
  CILICA_TEXT_FORMAT = 4,   /* `parts`: a .NET composite format string, and then its arguments */
  CILICA_TEXT_KIND_FORCE_32_BIT = 0x7fffffff
} cilica_text_kind;

/* Its strings are the kernel's own: UTF-16, with a length and no NUL. */
typedef struct cilica_text_part {
  cilica_text_kind kind;
  cilica_type type;
  uint64_t bits;     /* the value in the low bytes, and zeros above it */
  int32_t alignment; /* the least width: spaces go before the text, or after it if this is negative */
  uint32_t text_length;
  uint32_t format_length;
  uint32_t part_count;
  const void* text;
  const void* format; /* a value's .NET format, such as "F2" */
  const struct cilica_text_part* parts;
} cilica_text_part;

/* It runs on the thread that waits, with no lock held, and must not throw. The message lives until it returns. */
typedef void (*cilica_print_handler)(void* context, const cilica_text_part* message, uint32_t ends_line);

/* There is one handler for the process. NULL restores the default. */
CILICA_API cilica_status cilica_set_print_handler(cilica_print_handler handler, void* context);

/* For a handler: its message as the default would print it. The text lives until this thread's next call of this
 * function. It can hold NULs, so it has a size too. */
CILICA_API cilica_status cilica_text_render(const cilica_text_part* message, const char** out_text, uint64_t* out_size);

/* ---- Module files ----
 *
 * A module file (.cdfy) holds some kernels and all that they need of their assemblies. One file serves every device,
 * host and later release. cilica_kernel_create() finds the kernels of a recorded module by name.
 */

typedef struct cilica_kernel_choice {
  cilica_module assembly; /* from cilica_module_open_assembly() */
  const char* name;       /* as for cilica_kernel_create(); if NULL, `token` names the method */
  uint32_t token;
} cilica_kernel_choice;

typedef struct cilica_recording_descriptor {
  uint32_t struct_size;
  uint32_t kernel_count;
  const cilica_kernel_choice* kernels;
  const char* const* notes; /* optional: any texts, to be kept in the file */
  uint32_t note_count;
} cilica_recording_descriptor;

/* Makes a module that no longer needs the assemblies. Give its statics their values, then save it. */
CILICA_API cilica_status cilica_module_record(const cilica_recording_descriptor* descriptor, cilica_module* out_module);

/* Copies the value of an item of CILICA_LIST_STATICS from host memory, once. A static with no value is not saved. */
CILICA_API cilica_status cilica_module_set_static(cilica_module module, uint32_t index, const cilica_argument* value);

/* `name` is kept in the file; NULL keeps the module's own. The file is replaced in one step, or not at all. */
CILICA_API cilica_status cilica_module_save_file(cilica_module module, const char* name, const char* path);

/* The bytes live until this thread's next call of this function. */
CILICA_API cilica_status cilica_module_save_bytes(cilica_module module, const char* name, const void** out_bytes,
                                                  uint64_t* out_size);

/* `runtime` is that whose struct layouts this process uses, whichever wrote the file. */
CILICA_API cilica_status cilica_module_open_file(const char* path, cilica_runtime runtime, cilica_module* out_module);
CILICA_API cilica_status cilica_module_open_bytes(const void* bytes, uint64_t size, cilica_runtime runtime,
                                                  cilica_module* out_module);

CILICA_API cilica_status cilica_module_get_name(cilica_module module, const char** out_name);

/* An assembly has KERNELS, METHODS and LOOP_BODIES. Its kernels are the methods that are marked [Cudafy], that it
 * launches, or that it never calls and that ask for their thread. Any other static void method translates too. */
typedef enum cilica_module_list {
  CILICA_LIST_KERNELS = 0,    /* named as "Namespace.Type.Method", with "#2" for a second overload */
  CILICA_LIST_STATICS = 1,    /* named by a path of fields, one a line, of which the first is static */
  CILICA_LIST_ASSEMBLIES = 2, /* by their simple names */
  CILICA_LIST_NOTES = 3,
  CILICA_LIST_METHODS = 4,     /* every static method that its source can name, except generic ones; named as kernels */
  CILICA_LIST_LOOP_BODIES = 5, /* the lambdas and methods that are passed to For */
  CILICA_MODULE_LIST_FORCE_32_BIT = 0x7fffffff
} cilica_module_list;

typedef struct cilica_module_item {
  uint32_t struct_size;
  const char* name;
  const char* declaring_type; /* of a kernel or a static: an assembly-qualified name */
  uint32_t token;             /* of a kernel or a method, in its own assembly */
  const char* signature;      /* likewise, as C# writes it: "void Add(float[] a, int n)" */
} cilica_module_item;

CILICA_API cilica_status cilica_module_get_count(cilica_module module, cilica_module_list list, uint32_t* out_count);
CILICA_API cilica_status cilica_module_get_item(cilica_module module, cilica_module_list list, uint32_t index,
                                                cilica_module_item* out_item);

/* Whether `assembly` is the very build from which an item of CILICA_LIST_ASSEMBLIES was recorded. */
CILICA_API cilica_status cilica_module_verify_checksum(cilica_module module, uint32_t index, cilica_module assembly,
                                                       uint32_t* out_matches);

/* The value for a parameter of CILICA_ORIGIN_STATIC_FIELD, ready for a launch. Its data keeps what kernels write to it.
 * From a recorded module it is the recorded value, lives as long as the module, and is not saved. From an assembly it
 * is the field's value in Mono, as below. Ask again for each launch: it is stale after a cilica_module_call(), and
 * lives until this thread next asks for the same `index`. */
CILICA_API cilica_status cilica_module_get_static_argument(cilica_module module, cilica_kernel kernel, uint32_t index,
                                                           cilica_argument* out_argument);

/* ---- Running .NET code with no .NET host ----
 *
 * A module from cilica_module_open_assembly() can run its static initialisers and methods in Mono. On first need it
 * starts `cilica-mono`, which lies beside this library and embeds Mono, so nothing that happens there can harm this
 * process. Each module has static fields of its own; a forked child starts them afresh.
 */

/* Calls a static method, named as for cilica_kernel_create(), and waits. The arguments choose among overloads, and are
 * converted as for a launch. Arrays are in host memory, and are copied in and back. A string is an array of
 * CILICA_TYPE_CHAR16, and a `ref` or `out` parameter an array of one element. The result's data lives until this
 * thread's next call of this function. For void and null, it has the flag CILICA_ARGUMENT_NULL. */
CILICA_API cilica_status cilica_module_call(cilica_module assembly, const char* name, const cilica_argument* arguments,
                                            uint32_t argument_count, cilica_argument* out_result);

/* Gives each static of a recorded module the value that it has in `assembly`, or in an assembly which that one uses. */
CILICA_API cilica_status cilica_module_copy_statics(cilica_module recorded, cilica_module assembly);

/* ---- The disk cache ----
 *
 * Compiled code is kept in the folder that CILICA_CACHE_DIR names, or else in the user's cache folder.
 */

typedef struct cilica_cache_properties {
  uint32_t struct_size;
  uint32_t entry_count;
  uint64_t bytes;
  uint64_t limit_bytes;
  const char* path;    /* these two live until this thread's next call of the function */
  const char* problem; /* why nothing can be kept, and how to mend that; empty when all is well */
} cilica_cache_properties;

CILICA_API cilica_status cilica_cache_get_properties(cilica_cache_properties* out_properties);

/* Removes the cache's own files, and nothing else. It is safe while other processes use the cache. */
CILICA_API cilica_status cilica_cache_clear(void);

#ifdef __cplusplus
}
#endif

#endif
