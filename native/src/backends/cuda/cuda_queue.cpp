// Streams, and the memory and events that they work on.
#include "backends/cuda/cuda_queue.h"

#include "backends/cuda/cuda_code.h"
#include "backends/cuda/cuda_graph.h"
#include "backends/staged_copy.h"
#include "error.h"

namespace cilica::backend::cuda {
namespace {

using Scope = Context::Scope;

Pointer at(const Memory& memory, uint64_t offset) { return static_cast<Pointer>(memory.address() + offset); }

StreamHandle to_stream(uint64_t native) { return reinterpret_cast<StreamHandle>(static_cast<uintptr_t>(native)); }

class CudaMemory final : public Memory {
 public:
  CudaMemory(Context& context, size_t size) : context_(context) {
    const Scope cuda(context);
    Pointer pointer = 0;
    cuda.check(cuda->cuMemAlloc(&pointer, size), fmt::format("allocate {} bytes", size));
    address_ = pointer;
  }

  ~CudaMemory() override {
    context_.clean_up([&](const Scope& cuda) {
      cuda->cuCtxSynchronize();  // Freeing usually waits too, but is not promised to.
      cuda->cuMemFree(at(*this, 0));
    });
  }

 private:
  Context& context_;
};

class CudaPinnedMemory final : public PinnedMemory {
 public:
  CudaPinnedMemory(Context& context, size_t size, unsigned flags) : context_(context) {
    const Scope cuda(context);
    void* pointer = nullptr;
    cuda.check(cuda->cuMemHostAlloc(&pointer, size, flags), fmt::format("pin {} bytes of host memory", size));
    data_ = static_cast<std::byte*>(pointer);
  }

  ~CudaPinnedMemory() override {
    context_.clean_up([&](const Scope& cuda) {
      cuda->cuCtxSynchronize();
      cuda->cuMemFreeHost(data_);
    });
  }

 private:
  Context& context_;
};

class CudaMarker final : public Marker {
 public:
  explicit CudaMarker(Context& context, unsigned flags = 0) : context_(context) {
    const Scope cuda(context);
    cuda.check(cuda->cuEventCreate(&event_, flags), "create an event");
  }

  ~CudaMarker() override {
    context_.clean_up([&](const Scope& cuda) { cuda->cuEventDestroy(event_); });
  }

  static EventHandle handle(Marker& marker) { return static_cast<CudaMarker&>(marker).event_; }

  bool is_reached() override {
    const Scope cuda(context_);
    const Result result = cuda->cuEventQuery(event_);
    if (result != kNotReady) cuda.check(result, "query an event");
    return result == kSuccess;
  }

  void wait() override {
    const Scope cuda(context_);
    cuda.check(cuda->cuEventSynchronize(event_), "wait for an event");
  }

  double seconds_since(Marker& start) override {
    const Scope cuda(context_);
    float milliseconds = 0;
    cuda.check(cuda->cuEventElapsedTime(&milliseconds, handle(start), event_), "time two events");
    return milliseconds / 1000.0;
  }

 private:
  Context& context_;
  EventHandle event_ = nullptr;
};

class CudaQueue final : public Queue {
 public:
  // Kernels write the report straight into host memory, so that looking for a fault needs no copy.
  CudaQueue(Context& context, std::optional<uint64_t> borrowed)
      : context_(context),
        report_memory_(context, sizeof(translator::Report), kHostAllocDeviceMap),
        stream_(to_stream(borrowed.value_or(0))),
        is_borrowed_(borrowed.has_value()) {
    report() = {};
    const Scope cuda(context);
    cuda.check(cuda->cuMemHostGetDevicePointer(&report_address_, report_memory_.data(), 0), "map host memory");
    if (!is_borrowed_) cuda.check(cuda->cuStreamCreate(&stream_, kStreamNonBlocking), "create a stream");
  }

  ~CudaQueue() override {
    if (!is_borrowed_) context_.clean_up([&](const Scope& cuda) { cuda->cuStreamDestroy(stream_); });
  }

  void write(Memory& destination, uint64_t offset, const void* source, size_t size) override {
    if (can_stage(size)) return staged_->write(destination, offset, static_cast<const std::byte*>(source), size);
    upload(at(destination, offset), source, size);
    wait();
  }

  void read(Memory& source, uint64_t offset, void* destination, size_t size) override {
    if (can_stage(size)) return staged_->read(source, offset, static_cast<std::byte*>(destination), size);
    download(destination, at(source, offset), size);
    wait();
  }

  void write_async(Memory& destination, uint64_t offset, PinnedMemory& source, size_t source_offset,
                   size_t size) override {
    upload(at(destination, offset), source.data() + source_offset, size);
  }

  void read_async(Memory& source, uint64_t offset, PinnedMemory& destination, size_t destination_offset,
                  size_t size) override {
    download(destination.data() + destination_offset, at(source, offset), size);
  }

  void copy(Memory& destination, uint64_t destination_offset, Memory& source, uint64_t source_offset,
            size_t size) override {
    const Scope cuda(context_);
    cuda.check(cuda->cuMemcpyDtoDAsync(at(destination, destination_offset), at(source, source_offset), size, stream_),
               "copy within the device");
  }

  void clear(Memory& memory, uint64_t offset, size_t size) override {
    const Scope cuda(context_);
    cuda.check(cuda->cuMemsetD8Async(at(memory, offset), 0, size, stream_), "clear memory");
  }

  void launch(Code& code, const Launch& launch) override { static_cast<CudaCode&>(code).launch(stream_, launch); }
  void launch_batch(Batch& batch) override { static_cast<CudaGraph&>(batch).launch(stream_); }

  std::unique_ptr<Marker> record() override {
    const Scope cuda(context_);
    auto marker = std::make_unique<CudaMarker>(context_);
    cuda.check(cuda->cuEventRecord(CudaMarker::handle(*marker), stream_), "record an event");
    return marker;
  }

  void wait_for(Marker& marker) override {
    const Scope cuda(context_);
    cuda.check(cuda->cuStreamWaitEvent(stream_, CudaMarker::handle(marker), 0), "make a stream wait for an event");
  }

  void wait() override {
    const Scope cuda(context_);
    cuda.check(cuda->cuStreamSynchronize(stream_), "wait for a stream");
  }

  [[nodiscard]] void* native_handle() const override { return stream_; }
  void wait_for_native(uint64_t stream) override { order(to_stream(stream), stream_); }
  void hold_back_native(uint64_t stream) override { order(stream_, to_stream(stream)); }

  translator::Report& report() override { return *reinterpret_cast<translator::Report*>(report_memory_.data()); }
  [[nodiscard]] uint64_t report_address() const override { return report_address_; }

 private:
  bool can_stage(size_t size) {
    if (size < StagedCopy::kFewestBytes) return false;
    try {
      if (!staged_)
        staged_.emplace(*this, allocate_pinned_memory(context_, StagedCopy::kStages * StagedCopy::kStageBytes));
    } catch (const Error& error) {
      if (error.status() != CILICA_ERROR_OUT_OF_MEMORY) throw;
    }
    return staged_.has_value();
  }

  /// A wait keeps to the record that came before it, so one event serves every time.
  void order(StreamHandle first, StreamHandle second) {
    if (first == second) return;
    const Scope cuda(context_);
    if (!baton_) baton_.emplace(context_, kEventDisableTiming);
    cuda.check(cuda->cuEventRecord(CudaMarker::handle(*baton_), first), "record an event");
    cuda.check(cuda->cuStreamWaitEvent(second, CudaMarker::handle(*baton_), 0), "make a stream wait for another");
  }

  void upload(Pointer destination, const void* source, size_t size) {
    const Scope cuda(context_);
    cuda.check(cuda->cuMemcpyHtoDAsync(destination, source, size, stream_), "copy to the device");
  }

  void download(void* destination, Pointer source, size_t size) {
    const Scope cuda(context_);
    cuda.check(cuda->cuMemcpyDtoHAsync(destination, source, size, stream_), "copy from the device");
  }

  Context& context_;
  CudaPinnedMemory report_memory_;
  Pointer report_address_ = 0;
  StreamHandle stream_;
  bool is_borrowed_;
  std::optional<CudaMarker> baton_;
  std::optional<StagedCopy> staged_;
};

}  // namespace

std::unique_ptr<Memory> allocate_memory(Context& context, size_t size) {
  return std::make_unique<CudaMemory>(context, size);
}

std::unique_ptr<PinnedMemory> allocate_pinned_memory(Context& context, size_t size) {
  return std::make_unique<CudaPinnedMemory>(context, size, 0);
}

std::unique_ptr<Queue> create_queue(Context& context, std::optional<uint64_t> borrowed) {
  return std::make_unique<CudaQueue>(context, borrowed);
}

}  // namespace cilica::backend::cuda
