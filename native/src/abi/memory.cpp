// Buffers, pinned memory and copies.
#include "abi/boundary.h"
#include "core/buffer.h"

// NOLINTBEGIN(google-build-using-namespace): C functions are defined in the global namespace.
using namespace cilica;
using namespace cilica::abi;
// NOLINTEND(google-build-using-namespace)

cilica_status cilica_buffer_create(cilica_device device, uint64_t size, uint32_t flags, cilica_buffer* out_buffer) {
  return produce(out_buffer, [&] {
    if ((flags & ~uint32_t{CILICA_BUFFER_UNINITIALIZED}) != 0) reject("The buffer flags {:#x} are not known.", flags);
    return publish(std::make_shared<Buffer>(*find<Device>(device), size, (flags & CILICA_BUFFER_UNINITIALIZED) == 0));
  });
}

cilica_status cilica_buffer_get_size(cilica_buffer buffer, uint64_t* out_size) {
  return produce(out_size, [&] { return find<Buffer>(buffer)->size(); });
}

cilica_status cilica_buffer_get_host_pointer(cilica_buffer buffer, void** out_pointer) {
  return produce(out_pointer, [&] { return find<Buffer>(buffer)->host_pointer(); });
}

cilica_status cilica_buffer_write(cilica_stream stream, cilica_buffer buffer, uint64_t offset, const void* source,
                                  uint64_t size) {
  return guard([&] {
    if (size != 0) not_null(source, "source");
    find<Buffer>(buffer)->write(*find<Stream>(stream), offset, source, size);
  });
}

cilica_status cilica_buffer_read(cilica_stream stream, cilica_buffer buffer, uint64_t offset, void* destination,
                                 uint64_t size) {
  return guard([&] {
    if (size != 0) not_null(destination, "destination");
    find<Buffer>(buffer)->read(*find<Stream>(stream), offset, destination, size);
  });
}

cilica_status cilica_buffer_copy(cilica_stream stream, cilica_buffer destination, uint64_t destination_offset,
                                 cilica_buffer source, uint64_t source_offset, uint64_t size) {
  return guard([&] {
    find<Buffer>(destination)
        ->copy_from(*find<Stream>(stream), destination_offset, find<Buffer>(source), source_offset, size);
  });
}

cilica_status cilica_buffer_clear(cilica_stream stream, cilica_buffer buffer, uint64_t offset, uint64_t size) {
  return guard([&] { find<Buffer>(buffer)->clear(*find<Stream>(stream), offset, size); });
}

cilica_status cilica_pinned_create(cilica_device device, uint64_t size, cilica_pinned* out_pinned) {
  return produce(out_pinned, [&] { return publish(std::make_shared<Pinned>(*find<Device>(device), size)); });
}

cilica_status cilica_pinned_get_pointer(cilica_pinned pinned, void** out_pointer) {
  return produce(out_pointer, [&] { return find<Pinned>(pinned)->memory().data(); });
}

cilica_status cilica_buffer_write_async(cilica_stream stream, cilica_buffer buffer, uint64_t offset,
                                        cilica_pinned source, uint64_t source_offset, uint64_t size) {
  return guard([&] {
    find<Buffer>(buffer)->write_async(*find<Stream>(stream), offset, find<Pinned>(source), source_offset, size);
  });
}

cilica_status cilica_buffer_read_async(cilica_stream stream, cilica_buffer buffer, uint64_t offset,
                                       cilica_pinned destination, uint64_t destination_offset, uint64_t size) {
  return guard([&] {
    find<Buffer>(buffer)->read_async(*find<Stream>(stream), offset, find<Pinned>(destination), destination_offset,
                                     size);
  });
}
