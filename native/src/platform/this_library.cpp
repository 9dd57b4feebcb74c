#include "platform/this_library.h"

#include <dlfcn.h>
#include <link.h>

#include <cstring>
#include <span>

// The linker's name for the start of this file's image.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;

namespace cilica::platform {
namespace {

size_t padded(size_t size) { return (size + 3) / 4 * 4; }

std::filesystem::path find_library() {
  Dl_info found{};
  std::error_code unknown;
  return dladdr(&__ehdr_start, &found) != 0 ? std::filesystem::absolute(found.dli_fname, unknown) : "";
}

// Now, since the loader's name for it may be relative to a folder that the program later leaves.
const std::filesystem::path& kLibrary = *new std::filesystem::path(find_library());  // NOLINT(cert-err58-cpp)

}  // namespace

std::string_view library_build_id() {
  const auto* image = reinterpret_cast<const char*>(&__ehdr_start);
  const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(image + __ehdr_start.e_phoff), __ehdr_start.e_phnum);
  for (const ElfW(Phdr) & segment : segments) {
    if (segment.p_type != PT_NOTE) continue;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
      const char* start = image + segment.p_vaddr + at;
      ElfW(Nhdr) note;
      std::memcpy(&note, start, sizeof note);
      if (note.n_type == NT_GNU_BUILD_ID) return {start + sizeof note + padded(note.n_namesz), note.n_descsz};
      at += sizeof note + padded(note.n_namesz) + padded(note.n_descsz);
    }
  }
  return {};
}

std::filesystem::path library_path() { return kLibrary; }

}  // namespace cilica::platform
