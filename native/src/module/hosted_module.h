#pragma once

#include <map>
#include <span>

#include "core/module.h"
#include "module/mono_session.h"
#include "translator/catalog.h"

namespace cilica {

/// A number, a struct or an array that came from .NET code, in the module's layout.
struct HostData {
  translator::HostType type;
  mono::Shape shape;
  std::vector<uint8_t> bytes;

  /// It points into `bytes`.
  [[nodiscard]] cilica_argument to_argument();
};

/// An assembly, with what a host that is not .NET needs of it: its lists of methods, and its code running in Mono.
class HostedModule final : public AssemblyModule {
 public:
  explicit HostedModule(const translator::ProgramOptions& options);

  const translator::Catalog& catalog();

  /// If `may_be_written`, Mono is given its contents back before the next call.
  std::shared_ptr<HostData> static_value(const translator::StaticName& name, bool may_be_written);

  HostData call(const std::string& name, std::span<const cilica_argument> arguments);

 private:
  struct Static {
    std::shared_ptr<HostData> data;
    bool may_be_written = false;
  };

  template <typename Work>
  auto in_mono(Work work);
  void start_mono(const std::string& need);
  std::string ask(const mono::Writer& request, const std::string& need);
  void return_statics(const std::string& need);
  HostData from_mono(const translator::HostType& type, const mono::Value& value);
  void write_value(mono::Writer& request, const translator::HostType& type, mono::Shape shape,
                   std::span<const uint8_t> bytes);

  std::filesystem::path opened_in_;

  platform::Mutex catalog_mutex_;
  std::optional<translator::Catalog> catalog_;

  platform::Mutex mono_mutex_;
  std::unique_ptr<mono::Session> session_;
  std::optional<translator::Program> as_in_mono_;
  std::map<translator::StaticName, Static> statics_;
  std::u16string printed_;
};

}  // namespace cilica
