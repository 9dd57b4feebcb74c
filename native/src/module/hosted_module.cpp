#include "module/hosted_module.h"

#include <algorithm>

#include "module/method_call.h"
#include "text/print_handler.h"

namespace cilica {
namespace {

using translator::HostType;

/// The runtimes agree on all but structs.
bool may_differ(const HostType& type, size_t bytes) { return type.type == translator::ValueType::Struct && bytes != 0; }

mono::Writer about(mono::Request request, const translator::StaticName& name) {
  return mono::Writer() << request << name.declaring_type + "\n" + name.path;
}

void print(std::u16string_view text) {
  while (!text.empty()) {
    const std::u16string_view line = text.substr(0, text.find(u'\n'));
    cilica_text_part message{};
    message.text = line.data();
    message.text_length = static_cast<uint32_t>(line.size());
    text::deliver(message, line.size() != text.size());
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (text.empty()) text::finish_delivery();
  }
}

}  // namespace

cilica_argument HostData::to_argument() {
  const uint32_t flags = (shape.is_null != 0 ? uint32_t{CILICA_ARGUMENT_NULL} : 0) |
                         (type.form == HostType::Form::String ? uint32_t{CILICA_ARGUMENT_STRING} : 0);
  return {static_cast<cilica_type>(type.type),
          type.size,
          type.rank,
          flags,
          0,
          0,
          shape.lengths[0],
          shape.lengths[1],
          shape.lengths[2],
          bytes.data()};
}

HostedModule::HostedModule(const translator::ProgramOptions& options) : AssemblyModule(options) {
  std::error_code has_none;
  opened_in_ = std::filesystem::current_path(has_none);
}

const translator::Catalog& HostedModule::catalog() {
  const std::lock_guard lock(catalog_mutex_);
  if (!catalog_) catalog_ = translator::catalog_of(program());
  return *catalog_;
}

/// Runs `work` under the lock, and hands over what was printed after letting go of it.
template <typename Work>
auto HostedModule::in_mono(Work work) {
  std::unique_lock lock(mono_mutex_);
  if (session_ && !session_->is_usable()) {
    session_.reset();
    statics_.clear();
  }
  const auto finish = [&] {
    const std::u16string printed = std::exchange(printed_, {});
    lock.unlock();
    print(printed);
  };
  std::optional<decltype(work())> result;
  try {
    result = work();
  } catch (...) {
    finish();
    throw;
  }
  finish();
  return std::move(*result);
}

void HostedModule::start_mono(const std::string& need) {
  if (!as_in_mono_) as_in_mono_ = translator::with_runtime(program(), translator::Runtime::Mono);
  if (!session_) session_ = std::make_unique<mono::Session>(program(), opened_in_, need);
}

std::string HostedModule::ask(const mono::Writer& request, const std::string& need) {
  return session_->ask(request, need, printed_);
}

HostData HostedModule::from_mono(const HostType& type, const mono::Value& value) {
  const std::span bytes(reinterpret_cast<const uint8_t*>(value.bytes.data()), value.bytes.size());
  HostData data{type, value.shape,
                may_differ(type, bytes.size()) ? translator::change_layout(*as_in_mono_, program(), type, bytes)
                                               : std::vector(bytes.begin(), bytes.end())};
  if (value.shape.is_null != 0) data.shape.lengths = {};
  if (data.bytes.size() != byte_count(type, data.shape) && value.shape.is_null == 0) {
    fail(CILICA_ERROR_UNSUPPORTED, "Mono gives {} another size than .NET does, so its values cannot be used.",
         type.name);
  }
  return data;
}

void HostedModule::write_value(mono::Writer& request, const HostType& type, mono::Shape shape,
                               std::span<const uint8_t> bytes) {
  std::vector<uint8_t> changed;
  if (may_differ(type, bytes.size())) bytes = changed = translator::change_layout(program(), *as_in_mono_, type, bytes);
  request << mono::Value{shape, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
}

std::shared_ptr<HostData> HostedModule::static_value(const translator::StaticName& name, bool may_be_written) {
  return in_mono([&] {
    auto known = statics_.find(name);
    if (known == statics_.end()) {
      std::string shown = name.declaring_type.substr(0, name.declaring_type.find(',')) + "." + name.path;
      std::ranges::replace(shown, '\n', '.');
      const HostType type = translator::host_type(program(), name);
      if (type.form == HostType::Form::Unsupported) {
        fail(CILICA_ERROR_NOT_FOUND, "'{}' has no static value {}.", translator::options_of(program()).main.path,
             shown);
      }
      const std::string need = "Reading the static field " + shown;
      start_mono(need);
      auto data =
          std::make_shared<HostData>(from_mono(type, mono::Reader(ask(about(mono::Request::Get, name), need)).value()));
      for (const auto& [other_name, other] : statics_) {
        if (data->shape.identity != 0 && other.data->shape.identity == data->shape.identity) data = other.data;
      }
      known = statics_.emplace(name, Static{std::move(data)}).first;
    }
    known->second.may_be_written |= may_be_written;
    return known->second.data;
  });
}

void HostedModule::return_statics(const std::string& need) {
  for (const auto& [name, known] : std::exchange(statics_, {})) {
    if (!known.may_be_written || known.data->bytes.empty()) continue;
    mono::Writer request = about(mono::Request::Set, name);
    write_value(request, known.data->type, known.data->shape, known.data->bytes);
    ask(request, need);
  }
}

HostData HostedModule::call(const std::string& name, std::span<const cilica_argument> arguments) {
  const MethodCall call = choose_call(program(), catalog(), name, arguments);
  return in_mono([&] {
    const std::string need = "Calling " + call.name;
    start_mono(need);
    return_statics(need);
    mono::Writer request;
    request << mono::Request::Call << call.token;
    for (const CallArgument& argument : call.arguments)
      write_value(request, argument.type, argument.shape, argument.bytes());

    const std::string reply = ask(request, need);
    mono::Reader reader(reply);
    HostData result = from_mono(call.result, reader.value());
    for (const CallArgument& argument : call.arguments) {
      const mono::Value now = reader.value();
      if (argument.is_in_place()) argument.update(from_mono(argument.type, now).bytes, call.name);
    }
    return result;
  });
}

}  // namespace cilica
