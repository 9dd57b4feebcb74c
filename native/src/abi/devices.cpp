// Devices, streams and events.
#include "abi/boundary.h"
#include "core/event.h"
#include "core/graph.h"
#include "core/registry.h"
#include "platform/threads.h"

// NOLINTBEGIN(google-build-using-namespace): C functions are defined in the global namespace.
using namespace cilica;
using namespace cilica::abi;
// NOLINTEND(google-build-using-namespace)

namespace {

struct LastReport {
  std::string text;
};

cilica_device_kind checked(const cilica_device_kind& kind) {
  return checked_enum(kind, CILICA_DEVICE_ANY, CILICA_DEVICE_CPU, "cilica_device_kind");
}

}  // namespace

cilica_status cilica_device_get_choice(cilica_device_choice* out_choice) {
  return produce(out_choice, [] { return device_choice(); });
}

cilica_status cilica_device_count(cilica_device_kind kind, uint32_t* out_count) {
  return produce(out_count, [&] { return count_devices(checked(kind)); });
}

cilica_status cilica_device_report(cilica_device_kind kind, const char** out_text) {
  return produce(out_text,
                 [&] { return (platform::per_thread<LastReport>().text = report_devices(checked(kind))).c_str(); });
}

cilica_status cilica_device_open(cilica_device_kind kind, uint32_t index, cilica_device* out_device) {
  return produce(out_device, [&] {
    // Devices outlive every handle, so this pointer owns nothing.
    return publish(std::shared_ptr<Device>(std::shared_ptr<void>(), &open_device(checked(kind), index)));
  });
}

cilica_status cilica_device_warm_up(cilica_device device) {
  return guard([&] { find<Device>(device)->warm_up(); });
}

cilica_status cilica_device_get_properties(cilica_device device, cilica_device_properties* out_properties) {
  return produce_struct(out_properties, "out_properties", [&] { return find<Device>(device)->properties(); });
}

cilica_status cilica_device_get_free_memory(cilica_device device, uint64_t* out_bytes) {
  return produce(out_bytes, [&] { return find<Device>(device)->free_memory(); });
}

cilica_status cilica_device_release_spare_memory(cilica_device device) {
  return guard([&] { find<Device>(device)->pool().empty(); });
}

cilica_status cilica_device_get_cuda_attribute(cilica_device device, uint32_t attribute, int32_t* out_value) {
  return produce(out_value, [&] { return find<Device>(device)->backend().cuda_attribute(attribute); });
}

cilica_status cilica_device_get_stream(cilica_device device, cilica_stream* out_stream) {
  return produce(out_stream, [&] { return publish(find<Device>(device)->shared_stream()); });
}

cilica_status cilica_device_synchronize(cilica_device device) {
  return guard([&] { find<Device>(device)->synchronize(); });
}

cilica_status cilica_stream_create(cilica_device device, cilica_stream* out_stream) {
  return produce(out_stream, [&] { return publish(find<Device>(device)->create_stream()); });
}

cilica_status cilica_stream_synchronize(cilica_stream stream) {
  return guard([&] { find<Stream>(stream)->synchronize(); });
}

cilica_status cilica_stream_wait_event(cilica_stream stream, cilica_event event) {
  return guard([&] { find<Event>(event)->hold_back(*find<Stream>(stream)); });
}

cilica_status cilica_graph_create(cilica_device device, cilica_stream* out_graph) {
  return produce(out_graph, [&] {
    Device& found = *find<Device>(device);
    return publish(std::make_shared<Stream>(found, std::make_shared<Graph>(found)));
  });
}

cilica_status cilica_graph_replay(cilica_stream graph, cilica_stream stream) {
  return guard([&] {
    const auto found = find<Stream>(graph);
    if (found->graph() == nullptr) reject("That stream is not a graph. Make one with cilica_graph_create().");
    found->graph()->replay(*find<Stream>(stream));
  });
}

cilica_status cilica_event_record(cilica_stream stream, cilica_event* out_event) {
  return produce(out_event, [&] { return publish(std::make_shared<Event>(find<Stream>(stream))); });
}

cilica_status cilica_event_is_reached(cilica_event event, uint32_t* out_is_reached) {
  return produce(out_is_reached, [&] { return find<Event>(event)->is_reached() ? 1U : 0U; });
}

cilica_status cilica_event_synchronize(cilica_event event) {
  return guard([&] { find<Event>(event)->synchronize(); });
}

cilica_status cilica_event_sleep(cilica_event event) {
  return guard([&] { find<Event>(event)->sleep(); });
}

cilica_status cilica_event_get_elapsed(cilica_event start, cilica_event end, double* out_seconds) {
  return produce(out_seconds, [&] { return find<Event>(end)->seconds_since(*find<Event>(start)); });
}
