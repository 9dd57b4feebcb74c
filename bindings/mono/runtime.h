// Mono, embedded. All that can fail goes through managed reflection, which throws where the C API would abort.
#pragma once

#include <array>
#include <map>
#include <stdexcept>
#include <string>

#include "module/mono_protocol.h"
#include "mono_api.h"

namespace cilica::mono {

/// Its text is that of CILICA_ERROR_EXCEPTION.
class ManagedException : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Keeps an object alive and in its place. The collector sees our stack, but not our heap.
class Pin {
 public:
  Pin(const Api& api, Object* object) : api_(api), object_(object), handle_(api.gchandle_new(object, 1)) {}
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;
  ~Pin() { api_.gchandle_free(handle_); }

  [[nodiscard]] Object* get() const { return object_; }

 private:
  const Api& api_;
  Object* object_;
  uint32_t handle_;
};

/// One for the process, used by the thread that made it.
class Runtime {
 public:
  /// `references` are files, one a line. Throws `Error` if Mono cannot be loaded.
  Runtime(const std::string& assembly_path, std::string_view references);

  [[nodiscard]] const Api& api() const { return api_; }
  [[nodiscard]] Domain* domain() const { return domain_; }

  /// Calls a method of the class library, such as "System.Array:GetLength(int)". `self` is null for a static one, and
  /// a number is passed by its address.
  template <typename... Arguments>
  Object* call(const char* method, Object* self, Arguments*... arguments) {
    std::array<void*, sizeof...(Arguments)> list{const_cast<void*>(static_cast<const void*>(arguments))...};
    return invoke(method, self, list.data());
  }

  /// An object of the class library, whose constructor is still to be called.
  Object* make_blank(const char* space, const char* name) const;
  Object* to_managed(std::string_view text);
  std::string to_text(Object* string);
  Object* element(Object* array, int32_t index) { return call("System.Array:GetValue(int)", array, &index); }

  /// `type` is a System.Type.
  Object* make(Object* type, const Value& value);
  /// Its bytes are the object's own.
  Value view(Object* object);
  void overwrite(Object* object, std::string_view bytes);

 private:
  static Assembly* find_missing(AssemblyName* name, void* runtime);
  Object* invoke(const char* method, Object* self, void** arguments);
  std::string describe(Object* exception);
  std::string stack_of(Object* exception);
  int32_t to_int(Object* box) const { return *static_cast<int32_t*>(api_.object_unbox(box)); }

  Api api_;
  Domain* domain_ = nullptr;
  std::map<std::string, std::string> references_;
  std::map<std::string, Method*> methods_;
  bool is_describing_ = false;
};

}  // namespace cilica::mono
