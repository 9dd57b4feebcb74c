// The disk cache.
#include "abi/boundary.h"
#include "module/disk_cache.h"
#include "platform/threads.h"

cilica_status cilica_cache_get_properties(cilica_cache_properties* out_properties) {
  namespace cache = cilica::disk_cache;
  return cilica::abi::produce_struct(out_properties, "out_properties", [] {
    const cache::Summary& found = cilica::platform::per_thread<cache::Summary>() = cache::summarize();
    return cilica_cache_properties{
        0, found.entry_count, found.bytes, found.limit_bytes, found.path.c_str(), found.problem.c_str()};
  });
}

cilica_status cilica_cache_clear(void) { return cilica::abi::guard(cilica::disk_cache::clear); }
