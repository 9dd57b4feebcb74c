#include "targets.h"

#include <llvm/Support/SHA256.h>
#include <unistd.h>
#include <zstd.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>

#include "cilica.h"
#include "metadata/assembly_source.h"
#include "module/disk_cache.h"

namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

std::string read(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write(const fs::path& path, std::string_view bytes) { std::ofstream(path, std::ios::binary) << bytes; }

const fs::path& scratch() {
  static const struct Folder {
    fs::path path = fs::temp_directory_path() / ("cilica-fuzz-" + std::to_string(getpid()));
    Folder() {
      fs::create_directories(path);
      fs::copy_file(fs::path(KERNELS).replace_filename("Cilica.dll"), path / "Cilica.dll",
                    fs::copy_options::skip_existing);
    }
    ~Folder() { fs::remove_all(path); }
  } kFolder;
  return kFolder.path;
}

void require(bool holds, const char* finding) {
  if (holds) return;
  std::cerr << "Finding: " << finding << '\n';
  std::abort();
}

bool succeeds(cilica_status status) {
  require(status != CILICA_ERROR_INTERNAL && status != CILICA_ERROR_OUT_OF_MEMORY, cilica_last_error());
  return status == CILICA_OK;
}

struct Held {
  cilica_handle handle = 0;
  ~Held() { cilica_release(handle); }
};

void generate_code(const Held& kernel, size_t choice) {
  const char* text = nullptr;
  const cilica_language language = choice % 8 == 0 ? CILICA_LANGUAGE_PTX : CILICA_LANGUAGE_OPENCL_C;
  succeeds(cilica_kernel_get_code(kernel.handle, language, 0, &text));
}

void translate_one(const Held& module, size_t choice) {
  uint32_t count = 0;
  if (!succeeds(cilica_module_get_count(module.handle, CILICA_LIST_KERNELS, &count)) || count == 0) return;
  cilica_module_item item{sizeof item, nullptr, nullptr, 0, nullptr};
  Held kernel;
  if (succeeds(cilica_module_get_item(module.handle, CILICA_LIST_KERNELS, choice % count, &item)) &&
      succeeds(cilica_kernel_create(module.handle, std::string(item.name).c_str(), &kernel.handle)))
    generate_code(kernel, choice);
}

bool open(std::string_view assembly, Held& module) {
  const std::string path = scratch() / "Refusals.dll";
  write(path, assembly);
  cilica_assembly_descriptor descriptor{};
  descriptor.struct_size = sizeof descriptor;
  descriptor.path = path.c_str();
  return succeeds(cilica_module_open_assembly(&descriptor, &module.handle));
}

size_t choice_of(const std::string& input) { return std::hash<std::string>()(input); }

void run_assembly(const std::string& input) {
  Held module;
  if (open(input, module)) translate_one(module, choice_of(input));
}

void run_symbols(const std::string& input) {
  static const std::string kAssembly = read(REFUSALS);
  write(scratch() / "Refusals.pdb", input);
  Held module;
  Held kernel;
  require(open(kAssembly, module), "the assembly does not open");
  const cilica_status status = cilica_kernel_create(module.handle, "AllAtOnce.Kernel", &kernel.handle);
  require(status == CILICA_ERROR_UNSUPPORTED, "symbols changed a refusal");
}

/// The methods of an assembly, whose IL the input overwrites. Its first byte chooses one.
struct Bodies {
  struct Body {
    uint32_t token;
    size_t offset;
    size_t size;
  };

  std::string image = read(KERNELS);
  std::vector<Body> all;

  Bodies() {
    const auto* start = reinterpret_cast<const uint8_t*>(image.data());
    const auto source = cilica::translator::metadata::open_assembly_image({start, image.size()});
    Held module;
    uint32_t count = 0;
    require(open(image, module) && succeeds(cilica_module_get_count(module.handle, CILICA_LIST_KERNELS, &count)),
            "no kernels");
    for (uint32_t index = 0; index < count; ++index) {
      cilica_module_item item{sizeof item, nullptr, nullptr, 0, nullptr};
      succeeds(cilica_module_get_item(module.handle, CILICA_LIST_KERNELS, index, &item));
      const auto code = source->method_body(item.token & 0xffffff).code;
      all.push_back({item.token, static_cast<size_t>(code.data() - start), code.size()});
    }
  }
};

const Bodies& bodies() {
  static const Bodies kBodies;
  return kBodies;
}

void run_il(const std::string& input) {
  if (input.empty()) return;
  const auto [token, offset, size] = bodies().all[static_cast<uint8_t>(input[0]) % bodies().all.size()];
  std::string code = input.substr(1);
  code.resize(size, '\x2a');  // ret
  Held module;
  Held kernel;
  cilica_method_descriptor method{};
  method.struct_size = sizeof method;
  method.token = token;
  if (open(std::string(bodies().image).replace(offset, size, code), module) &&
      succeeds(cilica_kernel_create_from_method(module.handle, &method, &kernel.handle)))
    generate_code(kernel, choice_of(input));
}

Strings il_seeds() {
  Strings seeds;
  for (const auto& body : bodies().all)
    seeds.push_back(static_cast<char>(seeds.size()) + bodies().image.substr(body.offset, body.size));
  return seeds;
}

constexpr size_t kBeforeSize = 12;
constexpr size_t kHeader = 16;
constexpr size_t kChecksum = 32;

/// The input is the chunks, so that it gets past the checksum. It is tried as a whole file too.
void run_module_file(const std::string& input) {
  static const std::string kStart = read(MODULE_FILE).substr(0, kBeforeSize);
  std::string packed(ZSTD_compressBound(input.size()), 0);
  packed.resize(ZSTD_compress(packed.data(), packed.size(), input.data(), input.size(), 1));
  const auto size = static_cast<uint32_t>(input.size());
  std::string file = kStart + std::string(reinterpret_cast<const char*>(&size), sizeof size) + packed;
  const auto checksum = llvm::SHA256::hash({reinterpret_cast<const uint8_t*>(file.data()), file.size()});
  file.append(checksum.begin(), checksum.end());
  for (const std::string& bytes : {file, kStart + input}) {
    Held module;
    if (succeeds(cilica_module_open_bytes(bytes.data(), bytes.size(), CILICA_RUNTIME_DOTNET, &module.handle)))
      translate_one(module, choice_of(input));
  }
}

Strings module_file_seeds() {
  const std::string file = read(MODULE_FILE);
  std::string chunks(ZSTD_getFrameContentSize(&file[kHeader], file.size() - kHeader), 0);
  ZSTD_decompress(chunks.data(), chunks.size(), &file[kHeader], file.size() - kHeader - kChecksum);
  return {chunks};
}

const fs::path& cache_entry() {
  static const fs::path kEntry = [] {
    setenv("CILICA_CACHE_DIR", (scratch() / "cache").c_str(), 1);
    unsetenv("CILICA_CACHE_MB");
    cilica::disk_cache::store({}, "some code");
    fs::recursive_directory_iterator entry(scratch() / "cache");
    while (!entry->is_regular_file()) ++entry;
    return entry->path();
  }();
  return kEntry;
}

void run_cache_entry(const std::string& input) {
  write(cache_entry(), input);
  // The fuzzer learns checksums from comparisons, so an entry may be sound though it is new.
  if (const auto bytes = cilica::disk_cache::load({})) {
    cilica::disk_cache::store({}, *bytes);
    require(read(cache_entry()) == input, "a damaged entry was loaded");
  }
}

/// The input is a program, and its arguments on the next line.
void run_python(const std::string& input) {
  const size_t end = input.find('\n');
  Held kernel;
  if (succeeds(cilica_kernel_create_from_python(input.substr(0, end).c_str(), input.substr(end + 1).c_str(),
                                                &kernel.handle)))
    generate_code(kernel, choice_of(input));
}

Strings python_seeds() {
  Strings seeds;
  std::ifstream file(PYTHON_TREES);
  for (std::string program, arguments; std::getline(file, program) && std::getline(file, arguments);)
    seeds.push_back(program.append("\n").append(arguments));
  return seeds;
}

void list_nodes(nlohmann::json& node, std::vector<nlohmann::json*>& nodes) {
  if (!node.is_array() || node.size() < 3) return;
  nodes.push_back(&node);
  for (nlohmann::json& child : node) list_nodes(child, nodes);
}

}  // namespace

const std::vector<Target>& targets() {
  static const std::vector<Target> kTargets{
      {"assembly", run_assembly, [] { return Strings{read(KERNELS), read(REFUSALS)}; }},
      {"il", run_il, il_seeds},
      {"symbols", run_symbols, [] { return Strings{read(fs::path(REFUSALS).replace_extension("pdb"))}; }},
      {"module_file", run_module_file, module_file_seeds},
      {"cache_entry", run_cache_entry, [] { return Strings{read(cache_entry())}; }},
      {"python", run_python, python_seeds},
  };
  return kTargets;
}

std::string mutate_python_tree(const std::string& input, unsigned seed) {
  const size_t end = input.find('\n');
  std::array trees{nlohmann::json::parse(input.substr(0, end), nullptr, false),
                   nlohmann::json::parse(input.substr(end + 1), nullptr, false)};
  std::vector<nlohmann::json*> nodes;
  for (nlohmann::json& tree : trees) list_nodes(tree, nodes);
  if (nodes.empty() || trees[0].is_discarded() || trees[1].is_discarded()) return input;
  std::minstd_rand random(seed);
  nlohmann::json& node = *nodes[random() % nodes.size()];
  const nlohmann::json other = *nodes[random() % nodes.size()];
  const size_t way = random() % 6;
  if (way < 2) {
    node[way] = other[way];
  } else if (way == 2) {
    node.erase(node.size() - 1);
  } else if (way == 3) {
    node.push_back(other);
  } else {
    node = other;
  }
  return trees[0].dump() + '\n' + trees[1].dump();
}
