// What LLVM, libstdc++ and libgcc call that glibc 2.28 lacks. These are hidden, so they serve only the file that they
// are linked into. cmake/Portable.cmake deals with the functions that it has in an older version.
#undef _FILE_OFFSET_BITS

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
#define OURS(name) __asm__(".hidden " #name);

OURS(__libc_single_threaded) char __libc_single_threaded = 0;

OURS(arc4random) uint32_t arc4random(void) {
  uint32_t value = 0;
  while (getrandom(&value, sizeof value, 0) < 0 && errno == EINTR) continue;
  return value;
}

// LLVM asks only for its reports of memory use.
OURS(mallinfo2) struct mallinfo2 mallinfo2(void) { return (struct mallinfo2){0}; }

// On our three processors, the kernel's structure is glibc's stat64.
OURS(fstatat64) int fstatat64(int folder, const char* path, struct stat64* status, int flags) {
#ifdef SYS_fstatat64
  return (int)syscall(SYS_fstatat64, folder, path, status, flags);
#else
  return (int)syscall(SYS_newfstatat, folder, path, status, flags);
#endif
}
OURS(stat64) int stat64(const char* path, struct stat64* status) { return fstatat64(AT_FDCWD, path, status, 0); }
OURS(lstat64) int lstat64(const char* path, struct stat64* status) {
  return fstatat64(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}
OURS(fstat64) int fstat64(int file, struct stat64* status) { return fstatat64(file, "", status, AT_EMPTY_PATH); }

#ifdef __LP64__
OURS(stat) int stat(const char* path, struct stat* status) { return stat64(path, (struct stat64*)status); }
OURS(lstat) int lstat(const char* path, struct stat* status) { return lstat64(path, (struct stat64*)status); }
OURS(fstat) int fstat(int file, struct stat* status) { return fstat64(file, (struct stat64*)status); }

struct Search {
  uintptr_t address;
  void* unwind_table;
};

static int search_file(struct dl_phdr_info* file, size_t size, void* data) {
  (void)size;
  struct Search* search = data;
  int holds_address = 0;
  search->unwind_table = NULL;
  for (int i = 0; i < file->dlpi_phnum; ++i) {
    const ElfW(Phdr)* segment = &file->dlpi_phdr[i];
    const uintptr_t start = file->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && search->address - start < segment->p_memsz) holds_address = 1;
    if (segment->p_type == PT_GNU_EH_FRAME) search->unwind_table = (void*)start;
  }
  return holds_address;
}

// libgcc's unwinder reads only this one field.
OURS(_dl_find_object) int _dl_find_object(void* address, struct dl_find_object* found) {
  struct Search search = {.address = (uintptr_t)address};
  if (dl_iterate_phdr(search_file, &search) == 0) return -1;
  *found = (struct dl_find_object){.dlfo_eh_frame = search.unwind_table};
  return 0;
}
#endif
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
