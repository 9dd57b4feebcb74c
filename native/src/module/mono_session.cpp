#include "module/mono_session.h"

#include <system_error>

#include "error.h"
#include "platform/this_library.h"
#include "translator/catalog.h"

namespace cilica::mono {

Session::Session(const translator::Program& program, const std::filesystem::path& folder, const std::string& need) {
  const std::filesystem::path helper = platform::library_path().replace_filename("cilica-mono");
  try {
    process_.emplace(helper);
  } catch (const std::system_error& error) {
    fail(CILICA_ERROR_NO_MONO, "{} needs Mono, but '{}' cannot be started: {}. Install Cilica again.", need,
         helper.string(), error.code().message());
  }
  const translator::ProgramOptions& options = translator::options_of(program);
  std::string references;
  for (const translator::AssemblyLocation& reference : options.references)
    references += (folder / reference.path).string() + "\n";
  std::u16string printed;
  ask(Writer() << Request::Open << (folder / options.main.path).string() << translator::version_id_of(program)
               << references,
      need, printed);
}

std::string Session::ask(const Writer& request, const std::string& need, std::u16string& printed) {
  // A reply that is left half read must not be taken for the next one.
  is_running_ = false;
  const std::optional<std::string> reply = process_->ask(request.bytes());
  if (!reply) {
    fail(CILICA_ERROR_NO_MONO,
         "{} failed, because Mono stopped ({}). It starts again on next need, with fresh static fields.", need,
         process_->stop());
  }
  is_running_ = true;

  Reader reader(*reply);
  const auto outcome = reader.plain<Outcome>();
  const std::string_view output = reader.text();
  printed.resize(printed.size() + output.size() / 2);
  output.copy(reinterpret_cast<char*>(printed.data() + printed.size()) - output.size(), output.size());
  const std::string_view answer = reader.text();
  if (outcome == Outcome::Threw) fail(CILICA_ERROR_EXCEPTION, "{}", answer);
  if (outcome == Outcome::Failed) fail(CILICA_ERROR_BAD_FILE, "{} failed. {}", need, answer);
  if (outcome == Outcome::NoMono) {
    fail(CILICA_ERROR_NO_MONO,
         "{} needs Mono, which cannot be loaded ({}). On Debian or Ubuntu, run: apt-get install libmonosgen-2.0-1 "
         "mono-runtime. CILICA_MONO_LIBRARY can name a libmonosgen-2.0 that is elsewhere.",
         need, answer);
  }
  return std::string(answer);
}

}  // namespace cilica::mono
