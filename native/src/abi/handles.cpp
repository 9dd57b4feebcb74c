#include "abi/handles.h"

#include <array>
#include <vector>

#include "error.h"
#include "platform/fork.h"
#include "platform/threads.h"

namespace cilica::abi {
namespace {

constexpr int kKindShift = 60;
constexpr int kGenerationShift = 28;
constexpr uint32_t kSlotLimit = 1U << kGenerationShift;
constexpr std::array kNouns = {"handle", "device", "stream", "event", "buffer", "pinned memory", "module", "kernel"};

const char* noun_of(Kind kind) { return kNouns.at(static_cast<size_t>(kind)); }

class HandleTable {
 public:
  cilica_handle add(Kind kind, std::shared_ptr<void>&& object) {
    const std::lock_guard lock(mutex_);
    if (first_free_ == slots_.size()) {
      if (first_free_ == kSlotLimit) fail(CILICA_ERROR_OUT_OF_MEMORY, "Too many handles are live. Release some.");
      slots_.emplace_back().next_free = first_free_ + 1;
    }
    const uint32_t index = first_free_;
    Slot& slot = slots_[index];
    first_free_ = slot.next_free;
    slot.object = std::move(object);
    slot.count = 1;
    slot.handle =
        uint64_t{static_cast<uint8_t>(kind)} << kKindShift | uint64_t{++slot.generation} << kGenerationShift | index;
    return slot.handle;
  }

  std::shared_ptr<void> find(Kind kind, cilica_handle handle) {
    const std::lock_guard lock(mutex_);
    return live_slot(kind, handle).object;
  }

  void retain(cilica_handle handle) {
    const std::lock_guard lock(mutex_);
    ++live_slot(Kind::Any, handle).count;
  }

  /// Gives up the object after its last count, so that it is destroyed outside the lock.
  std::shared_ptr<void> release(cilica_handle handle) {
    const std::lock_guard lock(mutex_);
    Slot& slot = live_slot(Kind::Any, handle);
    if (--slot.count != 0) return nullptr;
    slot.next_free = first_free_;
    first_free_ = static_cast<uint32_t>(handle % kSlotLimit);
    return std::move(slot.object);
  }

 private:
  struct Slot {
    std::shared_ptr<void> object;
    cilica_handle handle = 0;
    uint64_t count = 0;
    uint32_t generation = 0;
    uint32_t next_free = 0;
  };

  Slot& live_slot(Kind wanted, cilica_handle handle) {
    const auto kind = static_cast<Kind>(handle >> kKindShift);
    const auto index = static_cast<size_t>(handle % kSlotLimit);
    if (index < slots_.size() && (wanted == kind || wanted == Kind::Any)) {
      if (Slot& slot = slots_[index]; slot.handle == handle && slot.count != 0) return slot;
    }

    constexpr cilica_status kStatus = CILICA_ERROR_INVALID_HANDLE;
    if (handle == 0) fail(kStatus, "The {} is missing: its handle is zero.", noun_of(wanted));
    const auto generation = static_cast<uint32_t>(handle >> kGenerationShift);
    if (kind == Kind::Any || kind > Kind::Kernel || index >= slots_.size() || generation > slots_[index].generation) {
      fail(kStatus, "The {} is not valid: Cilica never gave out {:#x}.", noun_of(wanted), handle);
    }
    if (wanted != kind && wanted != Kind::Any) {
      fail(kStatus, "The handle is of the wrong kind: {} was given where {} is needed.", with_article(kind),
           with_article(wanted));
    }
    fail(kStatus, "The {} has been freed: its handle was already released.", noun_of(kind));
  }

  static std::string with_article(Kind kind) {
    return fmt::format("{}{}", kind == Kind::Event ? "an " : kind == Kind::Pinned ? "" : "a ", noun_of(kind));
  }

  platform::Mutex mutex_;
  std::vector<Slot> slots_;
  uint32_t first_free_ = 0;  ///< The list of free slots ends at `slots_.size()`.
};

HandleTable& table() { return platform::per_process<HandleTable>(); }

}  // namespace

cilica_handle add_handle(Kind kind, std::shared_ptr<void> object) { return table().add(kind, std::move(object)); }
std::shared_ptr<void> find_handle(Kind kind, cilica_handle handle) { return table().find(kind, handle); }
void retain_handle(cilica_handle handle) { table().retain(handle); }
void release_handle(cilica_handle handle) { table().release(handle); }

}  // namespace cilica::abi
