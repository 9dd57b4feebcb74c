#pragma once

#include <atomic>
#include <forward_list>
#include <memory>

#include "core/device.h"

namespace cilica {

/// One `T` for each device, made on first use. Finding one that exists takes no lock.
template <typename T>
class PerDevice {
 public:
  template <typename Make>
  T& get(Device& device, Make make) {
    if (T* value = find(device)) return *value;
    const std::lock_guard lock(mutex_);
    if (T* value = find(device)) return *value;
    entries_.push_front({&device, make(), first_.load()});
    first_ = &entries_.front();
    return *entries_.front().value;
  }

  template <typename Visit>
  void for_each_device(Visit visit) const {
    for (const Entry* entry = first_; entry != nullptr; entry = entry->next) visit(*entry->device);
  }

 private:
  struct Entry {
    Device* device;
    std::shared_ptr<T> value;
    const Entry* next;
  };

  [[nodiscard]] T* find(const Device& device) const {
    for (const Entry* entry = first_; entry != nullptr; entry = entry->next) {
      if (entry->device == &device) return entry->value.get();
    }
    return nullptr;
  }

  platform::Mutex mutex_;
  std::forward_list<Entry> entries_;
  std::atomic<const Entry*> first_ = nullptr;
};

}  // namespace cilica
