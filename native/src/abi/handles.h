// Handles: a kind, a generation and a slot in one table. The kind and generation let a bad handle say what is wrong.
#pragma once

#include <memory>

#include "cilica.h"

namespace cilica {

class Buffer;
class Device;
class Event;
class Kernel;
class Module;
class Pinned;
class Stream;

namespace abi {

enum class Kind : uint8_t { Any, Device, Stream, Event, Buffer, Pinned, Module, Kernel };

constexpr Kind kind_of(const Device* /*object*/) { return Kind::Device; }
constexpr Kind kind_of(const Stream* /*object*/) { return Kind::Stream; }
constexpr Kind kind_of(const Event* /*object*/) { return Kind::Event; }
constexpr Kind kind_of(const Buffer* /*object*/) { return Kind::Buffer; }
constexpr Kind kind_of(const Pinned* /*object*/) { return Kind::Pinned; }
constexpr Kind kind_of(const Module* /*object*/) { return Kind::Module; }
constexpr Kind kind_of(const Kernel* /*object*/) { return Kind::Kernel; }

cilica_handle add_handle(Kind kind, std::shared_ptr<void> object);
std::shared_ptr<void> find_handle(Kind kind, cilica_handle handle);
void retain_handle(cilica_handle handle);
void release_handle(cilica_handle handle);

/// A new handle with one count.
template <typename T>
cilica_handle publish(std::shared_ptr<T> object) {
  return add_handle(kind_of(static_cast<T*>(nullptr)), std::move(object));
}

/// The result keeps the object alive while another thread releases the handle.
template <typename T>
std::shared_ptr<T> find(cilica_handle handle) {
  return std::static_pointer_cast<T>(find_handle(kind_of(static_cast<T*>(nullptr)), handle));
}

}  // namespace abi
}  // namespace cilica
