#include <sys/wait.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "fixture.h"

namespace {

class Command : public InFolder {
 protected:
  /// Gives the exit code.
  int cilica(const std::string& arguments) {
    // NOLINTNEXTLINE(bugprone-command-processor): the arguments are typed as at a shell.
    const int status = std::system(("'" COMMAND "' >out 2>err " + arguments).c_str());
    out = contents_of("out");
    err = contents_of("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }

  std::string out;
  std::string err;
};

TEST_F(Command, ExplainsItself) {
  EXPECT_EQ(cilica("--version"), 0);
  EXPECT_EQ(out, std::string("cilica ") + cilica_version() + "\n");
  EXPECT_EQ(cilica("translate --help"), 0);
  EXPECT_TRUE(contains(out, "--emit"));
  for (const char* wrong : {"", "frobnicate", "check", "translate CommandSample.dll --emit java", "check @absent"}) {
    EXPECT_EQ(cilica(wrong), 2) << wrong;
    EXPECT_TRUE(out.empty() && !err.empty()) << wrong;
  }
}

TEST_F(Command, ListsDevicesAndWhatWasTried) {
  std::filesystem::create_directory("no-vendors");
  set("OCL_ICD_VENDORS", folder / "no-vendors");
  ASSERT_EQ(cilica("devices --json"), 0);
  EXPECT_TRUE(contains(json()["devices"].dump(), R"("id":"cpu")"));
  EXPECT_TRUE(contains(json()["notes"].dump(), "opencl: "));
  set("CILICA_DEVICE", "abacus");
  EXPECT_EQ(cilica("devices"), 1);
  EXPECT_TRUE(contains(out, "CILICA_DEVICE=abacus"));
}

TEST_F(Command, DoctorTellsNotesFromFailures) {
  ASSERT_EQ(cilica("doctor"), 0) << out;
  for (const char* part : {"ok     cpu:", "ok     opencl:0", "ok     cache:", "ok     mono:"})
    EXPECT_TRUE(contains(out, part)) << out;
  EXPECT_EQ(err, "");
  set("CILICA_MONO_LIBRARY", "absent.so");
  set("CILICA_CACHE_DIR", folder / "Cilica.dll");
  set("CILICA_DEVICE", "cpu");
  EXPECT_EQ(cilica("doctor"), 0);
  EXPECT_TRUE(contains(out, "note   mono:") && contains(out, "note   cache:")) << out;
  set("CILICA_DEVICE", "opencl:99");
  EXPECT_EQ(cilica("--json doctor"), 1);
  EXPECT_EQ(json()["is_healthy"], false);
}

TEST_F(Command, CheckSpeaksAsACompilerAndNeedsNoMono) {
  set("CILICA_MONO_LIBRARY", "absent.so");
  EXPECT_EQ(cilica("check CommandSample.dll"), 0);
  EXPECT_EQ(out, "CommandSample.dll: 6 kernels checked, 0 refused\n");
  EXPECT_EQ(cilica("check -k Allocates -k Lookup CommandSample.dll"), 1);
  EXPECT_TRUE(std::regex_search(out, std::regex(R"(^/.*Kernels\.cs\(\d+,\d+\): error CIL002: Environment\.ProcessId)")))
      << out;
  EXPECT_EQ(cilica("check -k Allocates --warnings --json CommandSample.dll"), 0);
  EXPECT_EQ(json()["refusals"][0]["code"], "CIL002");
  EXPECT_EQ(cilica("check -k Recurses CommandSample.dll"), 0);
  EXPECT_EQ(cilica("check -k Recurses --target opencl CommandSample.dll"), 1);
  EXPECT_TRUE(contains(out, "CIL015"));
  std::filesystem::remove("CommandSample.pdb");
  EXPECT_EQ(cilica("check -k Allocates CommandSample.dll"), 1);
  EXPECT_TRUE(out.starts_with("CommandSample.dll: error CIL002: ")) << out;
}

TEST_F(Command, TakesReferencesFromAFileAsAnEditorSavesIt) {
  EXPECT_EQ(cilica("check -k UsesLibrary CommandSample.dll"), 1);
  EXPECT_TRUE(contains(out, "CIL014"));
  std::ofstream("arguments") << "\xEF\xBB\xBF--reference\r\n" ABSENT_ASSEMBLY "\r\n\r\n"
                             << (folder / "CommandSample.dll").string();
  EXPECT_EQ(cilica("check -k UsesLibrary @arguments"), 0) << out << err;
}

TEST_F(Command, TranslateWritesAFileThatRunsWithNoAssemblyAndNoMono) {
  ASSERT_EQ(cilica("translate CommandSample.dll -arch=sm_35 -cdfy"), 0) << err;
  EXPECT_EQ(out + err, "Wrote 5 kernels to CommandSample.cdfy\n");
  std::filesystem::remove("CommandSample.dll");
  set("CILICA_MONO_LIBRARY", "absent.so");
  EXPECT_EQ(run_kernel(make(cilica_module_open_file, "CommandSample.cdfy", CILICA_RUNTIME_DOTNET), "Lookup", {2, 5}),
            (Ints{8, 125}));

  ASSERT_EQ(cilica("inspect CommandSample.cdfy --json"), 0);
  EXPECT_EQ(json()["kernels"][1]["signature"], "void Lookup(int[] values)");
  EXPECT_EQ(json()["kernels"][1]["parameters"][0]["may_be_written"], true);
  EXPECT_EQ(json()["statics"][0], "Sample.Kernels.Cubes");
}

TEST_F(Command, TranslateSaysWhatNeededMono) {
  set("CILICA_MONO_LIBRARY", "absent.so");
  EXPECT_EQ(cilica("translate CommandSample.dll"), 1);
  EXPECT_TRUE(contains(err, "Sample.Kernels.Cubes needs Mono") && contains(err, "--no-statics")) << err;
  EXPECT_FALSE(std::filesystem::exists("CommandSample.cdfy"));
  EXPECT_EQ(cilica("translate CommandSample.dll --no-statics"), 0);
  EXPECT_EQ(cilica("translate CommandSample.dll -k Marked -o marked.cdfy"), 0);
}

TEST_F(Command, TranslatePrintsCode) {
  for (const auto& [language, mark] : {std::pair{"ptx", ".entry"}, {"opencl", "kernel"}, {"llvm", "define "}}) {
    EXPECT_EQ(cilica(std::string("translate CommandSample.dll -k Lookup --emit ") + language), 0);
    EXPECT_TRUE(contains(out, mark)) << out;
  }
  EXPECT_EQ(cilica("translate CommandSample.dll -k Lookup --emit ptx >/dev/full"), 1);
}

TEST_F(Command, BadFilesAreNamedAndLeftAlone) {
  const std::string assembly = contents_of("CommandSample.dll");
  std::ofstream("cut.dll") << assembly.substr(0, 700);
  for (const char* file : {"cut.dll", "absent.dll", "absent.cdfy", "CommandSample.pdb", "."}) {
    EXPECT_EQ(cilica(std::string("inspect ") + file), 1);
    EXPECT_TRUE(contains(err, std::string("'") + file + "'")) << err;
  }
  EXPECT_EQ(cilica("check cut.dll --json"), 1);
  EXPECT_TRUE(json().contains("error"));
  EXPECT_EQ(cilica("translate CommandSample.dll -o ./CommandSample.dll"), 1);
  EXPECT_EQ(contents_of("CommandSample.dll"), assembly);
  EXPECT_EQ(cilica("translate CommandSample.dll -k Marked -o absent/x.cdfy"), 1);
}

TEST_F(Command, ShowsAndClearsTheCache) {
  ASSERT_EQ(cilica("cache --json"), 0);
  const std::filesystem::path shelf = json()["path"].get<std::string>() + "/a";
  std::ofstream(shelf / std::string(64, 'a')) << "an entry";
  std::ofstream(shelf / "notes.txt") << "the user's";
  EXPECT_EQ(cilica("cache show --json"), 0);
  EXPECT_EQ(json()["entries"], 1);
  EXPECT_EQ(cilica("cache clear --json"), 0);
  EXPECT_EQ(json()["entries"], 0);
  EXPECT_EQ(contents_of(shelf / "notes.txt"), "the user's");
}

}  // namespace
