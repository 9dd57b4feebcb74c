#include "backends/opencl/opencl_queue.h"

#include <utility>

#include "backends/opencl/opencl_code.h"
#include "backends/opencl/opencl_memory.h"

namespace cilica::backend::opencl {
namespace {

class OpenClMarker final : public Marker {
 public:
  explicit OpenClMarker(cl_command_queue queue) {
    cl_event event = nullptr;
    check(api().clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event), "record an event");
    event_.reset(event);
  }

  [[nodiscard]] cl_event handle() const { return event_.get(); }

  bool is_reached() override {
    const auto status = query<cl_int>(api().clGetEventInfo, handle(), CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status < 0) raise(status, "finish the work before an event");
    return status == CL_COMPLETE;
  }

  void wait() override {
    cl_event event = handle();
    check(api().clWaitForEvents(1, &event), "wait for an event");
  }

  double seconds_since(Marker& start) override {
    return static_cast<double>(nanoseconds() - static_cast<OpenClMarker&>(start).nanoseconds()) * 1e-9;
  }

 private:
  [[nodiscard]] int64_t nanoseconds() const {
    return query<int64_t>(api().clGetEventProfilingInfo, handle(), CL_PROFILING_COMMAND_END);
  }

  OwnedEvent event_;
};

class OpenClQueue final : public Queue {
 public:
  explicit OpenClQueue(Context& context)
      : device_report_(context, sizeof(translator::Report)),
        host_report_(context, sizeof(translator::Report)),
        queue_(create_command_queue(context.handle.get(), context.device, CL_QUEUE_PROFILING_ENABLE)) {
    report() = {};
    enqueue_clear(queue_.get(), OpenClMemory::handle(device_report_), 0, sizeof(translator::Report));
  }

  ~OpenClQueue() override {
    if (const Api* functions = api_for_clean_up()) functions->clFinish(queue_.get());
  }

  void write(Memory& destination, uint64_t offset, const void* source, size_t size) override {
    upload(destination, offset, source, size, CL_TRUE, nullptr);
    // A blocking write promises only that the source may be reused.
    check(api().clFinish(queue_.get()), "copy to the device");
  }

  void read(Memory& source, uint64_t offset, void* destination, size_t size) override {
    download(source, offset, destination, size, CL_TRUE, nullptr);
  }

  void write_async(Memory& destination, uint64_t offset, PinnedMemory& source, size_t source_offset,
                   size_t size) override {
    cl_event copy = nullptr;
    upload(destination, offset, source.data() + source_offset, size, CL_FALSE, &copy);
    static_cast<OpenClPinnedMemory&>(source).keep_until(queue_.get(), OwnedEvent(copy));
    submit();
  }

  void read_async(Memory& source, uint64_t offset, PinnedMemory& destination, size_t destination_offset,
                  size_t size) override {
    cl_event copy = nullptr;
    download(source, offset, destination.data() + destination_offset, size, CL_FALSE, &copy);
    static_cast<OpenClPinnedMemory&>(destination).keep_until(queue_.get(), OwnedEvent(copy));
    submit();
  }

  void copy(Memory& destination, uint64_t destination_offset, Memory& source, uint64_t source_offset,
            size_t size) override {
    check(api().clEnqueueCopyBuffer(queue_.get(), OpenClMemory::handle(source), OpenClMemory::handle(destination),
                                    static_cast<size_t>(source_offset), static_cast<size_t>(destination_offset), size,
                                    0, nullptr, nullptr),
          "copy within the device");
    submit();
  }

  void clear(Memory& memory, uint64_t offset, size_t size) override {
    enqueue_clear(queue_.get(), OpenClMemory::handle(memory), static_cast<size_t>(offset), size);
    submit();
  }

  void launch(Code& code, const Launch& launch) override {
    auto& kernel = static_cast<OpenClCode&>(code);
    kernel.enqueue(queue_.get(), OpenClMemory::handle(device_report_), launch);
    if (kernel.can_fault()) {
      const std::lock_guard lock(report_mutex_);
      is_report_stale_ = true;
    }
    submit();
  }

  std::unique_ptr<Marker> record() override {
    fetch_report();
    auto marker = std::make_unique<OpenClMarker>(queue_.get());
    submit();
    return marker;
  }

  void wait_for(Marker& marker) override {
    cl_event event = static_cast<OpenClMarker&>(marker).handle();
    check(api().clEnqueueBarrierWithWaitList(queue_.get(), 1, &event, nullptr), "make a queue wait for an event");
    submit();
  }

  void wait() override {
    fetch_report();
    check(api().clFinish(queue_.get()), "wait for a queue");
  }

  [[nodiscard]] void* native_handle() const override { return queue_.get(); }

  translator::Report& report() override { return *reinterpret_cast<translator::Report*>(host_report_.data()); }
  [[nodiscard]] uint64_t report_address() const override { return 0; }

  void clear_report() override {
    report() = {};
    write(device_report_, 0, &report(), sizeof(translator::Report));
  }

 private:
  static constexpr uint32_t kCommandsPerBatch = 512;

  void upload(Memory& destination, uint64_t offset, const void* source, size_t size, cl_bool blocks, cl_event* done) {
    check(api().clEnqueueWriteBuffer(queue_.get(), OpenClMemory::handle(destination), blocks,
                                     static_cast<size_t>(offset), size, source, 0, nullptr, done),
          "copy to the device");
  }

  void download(Memory& source, uint64_t offset, void* destination, size_t size, cl_bool blocks, cl_event* done) {
    check(api().clEnqueueReadBuffer(queue_.get(), OpenClMemory::handle(source), blocks, static_cast<size_t>(offset),
                                    size, destination, 0, nullptr, done),
          "copy from the device");
  }

  void fetch_report() {
    const std::lock_guard lock(report_mutex_);
    if (!is_report_stale_) return;
    download(device_report_, 0, &report(), sizeof(translator::Report), CL_FALSE, nullptr);
    is_report_stale_ = false;
  }

  /// Starts what was queued. Drivers let a queue grow without bound, so hold the host to two batches ahead.
  void submit() {
    if (++commands_in_batch_ == kCommandsPerBatch) {
      commands_in_batch_ = 0;
      if (auto older = std::exchange(batch_end_, std::make_unique<OpenClMarker>(queue_.get()))) older->wait();
    }
    check(api().clFlush(queue_.get()), "start queued work");
  }

  OpenClMemory device_report_;
  OpenClPinnedMemory host_report_;
  OwnedQueue queue_;
  platform::Mutex report_mutex_;
  bool is_report_stale_ = false;
  uint32_t commands_in_batch_ = 0;
  std::unique_ptr<OpenClMarker> batch_end_;
};

}  // namespace

std::unique_ptr<Queue> create_queue(Context& context) { return std::make_unique<OpenClQueue>(context); }

}  // namespace cilica::backend::opencl
