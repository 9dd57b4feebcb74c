// cilica-mono: runs one assembly's code for libcilica, which starts it. See native/src/module/mono_protocol.h.
#include <cstdio>
#include <list>
#include <optional>
#include <sstream>

#include "error.h"
#include "platform/helper_process.h"
#include "runtime.h"

namespace cilica::mono {
namespace {

constexpr const char* kGetValue = "System.Reflection.FieldInfo:GetValue(object)";
constexpr const char* kFieldType = "System.Reflection.FieldInfo:get_FieldType()";
constexpr const char* kSetElement = "System.Array:SetValue(object,int)";

class Server {
 public:
  explicit Server(Reader& request)
      : path_(request.text()), version_id_(request.plain<VersionId>()), mono_(path_, request.text()) {
    const Api& api = mono_.api();
    Object* writer = mono_.make_blank("System.IO", "StringWriter");
    mono_.call("System.IO.StringWriter:.ctor()", writer);
    mono_.call("System.Console:SetOut(System.IO.TextWriter)", nullptr, writer);
    printed_.emplace(api, mono_.call("System.IO.StringWriter:GetStringBuilder()", writer));
  }

  void answer(Request kind, Reader& request, Writer& reply) {
    if (kind == Request::Open) return open();
    if (kind == Request::Call) return call(request, reply);
    std::istringstream path{std::string(request.text())};
    std::string type_name;
    std::getline(path, type_name);
    const bool must_exist = true;
    Object* type = mono_.call("System.Type:GetType(string,bool)", nullptr, mono_.to_managed(type_name), &must_exist);
    if (kind == Request::Get) return get(type, path, reply);
    set(type, nullptr, path, request.value());
  }

  std::string take_printed() {
    if (!printed_) return {};
    std::string text(mono_.view(mono_.call("System.Object:ToString()", printed_->get())).bytes);
    mono_.call("System.Text.StringBuilder:Clear()", printed_->get());
    return text;
  }

 private:
  using VersionId = std::array<char, 16>;

  void open() {
    Object* assembly = mono_.call("System.Reflection.Assembly:LoadFrom(string)", nullptr, mono_.to_managed(path_));
    module_.emplace(mono_.api(), mono_.call("System.Reflection.Assembly:get_ManifestModule()", assembly));
    Object* id = mono_.call("System.Reflection.Module:get_ModuleVersionId()", module_->get());
    if (mono_.view(id).bytes != std::string_view(version_id_.data(), version_id_.size())) {
      throw std::runtime_error("'" + path_ + "' has changed since it was opened. Open it again.");
    }
  }

  Object* next_field(Object* type, std::istream& path) {
    // Instance, Static, Public and NonPublic.
    const int32_t any = 4 | 8 | 16 | 32;
    std::string name;
    std::getline(path, name);
    Object* field =
        mono_.call("System.Type:GetField(string,System.Reflection.BindingFlags)", type, mono_.to_managed(name), &any);
    if (field == nullptr) throw std::runtime_error("Mono's version of its type has no field '" + name + "'.");
    return field;
  }

  void get(Object* type, std::istream& path, Writer& reply) {
    Object* value = nullptr;
    do {
      Object* field = next_field(type, path);
      type = mono_.call(kFieldType, field);
      value = mono_.call(kGetValue, field, value);
    } while (!path.eof());

    Value found = mono_.view(value);
    if (found.shape.rank != 0) {
      const auto known = std::ranges::find(arrays_read_, value, &Pin::get);
      found.shape.identity = std::distance(arrays_read_.begin(), known) + 1;
      if (known == arrays_read_.end()) arrays_read_.emplace_back(mono_.api(), value);
    }
    reply << found;
  }

  /// Reflection hands out copies of structs, so each one on the path is stored again.
  void set(Object* type, Object* holder, std::istream& path, const Value& value) {
    Object* field = next_field(type, path);
    Object* content = mono_.call(kGetValue, field, holder);
    if (path.eof()) {
      mono_.overwrite(content, value.bytes);
    } else {
      set(mono_.call(kFieldType, field), content, path, value);
    }
    if (value.shape.rank == 0)
      mono_.call("System.Reflection.FieldInfo:SetValue(object,object)", field, holder, content);
  }

  void call(Reader& request, Writer& reply) {
    arrays_read_.clear();
    const Api& api = mono_.api();
    const auto token = request.plain<int32_t>();
    Object* method = mono_.call("System.Reflection.Module:ResolveMethod(int)", module_->get(), &token);
    Object* parameters = mono_.call("System.Reflection.MethodBase:GetParameters()", method);
    const auto count = static_cast<int32_t>(api.array_length(parameters));
    Object* arguments = api.array_new(mono_.domain(), api.get_object_class(), count);
    for (int32_t i = 0; i < count; ++i) {
      const Value given = request.value();
      const int32_t first = given.shape.identity != 0 ? static_cast<int32_t>(given.shape.identity) - 1 : i;
      Object* type = mono_.call("System.Reflection.ParameterInfo:get_ParameterType()", mono_.element(parameters, i));
      mono_.call(kSetElement, arguments, first == i ? mono_.make(type, given) : mono_.element(arguments, first), &i);
    }
    Object* const no_target = nullptr;
    reply << mono_.view(
        mono_.call("System.Reflection.MethodBase:Invoke(object,object[])", method, no_target, arguments));
    for (int32_t i = 0; i < count; ++i) reply << mono_.view(mono_.element(arguments, i));
  }

  std::string path_;
  VersionId version_id_;
  Runtime mono_;
  std::optional<Pin> module_;
  std::optional<Pin> printed_;
  std::list<Pin> arrays_read_;
};

std::string serve(std::optional<Server>& server, std::string_view message) {
  const auto reply_with = [&](Outcome outcome, std::string_view answer) {
    Writer reply;
    reply << outcome << (server ? server->take_printed() : "") << answer;
    return std::move(reply).take();
  };
  try {
    Reader request(message);
    const auto kind = request.plain<Request>();
    if (!server) server.emplace(request);
    Writer answer;
    server->answer(kind, request, answer);
    return reply_with(Outcome::Done, answer.bytes());
  } catch (const ManagedException& exception) {
    return reply_with(Outcome::Threw, exception.what());
  } catch (const Error& error) {
    return reply_with(Outcome::NoMono, error.what());
  } catch (const std::exception& error) {
    return reply_with(Outcome::Failed, error.what());
  }
}

}  // namespace
}  // namespace cilica::mono

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): our owner reports how we ended
  if (argc != 2 || std::string_view(argv[1]) != "--serve") {
    std::fputs("cilica-mono is started by libcilica, and has no use of its own.\n", stderr);
    return 2;
  }
  std::optional<cilica::mono::Server> server;
  cilica::platform::serve_owner([&](std::string_view message) { return cilica::mono::serve(server, message); });
}
