// Lets test_cuda_streams.py read what the stand-in for the CUDA driver has seen.
#include <string>

#include "fake_driver.h"

/// The launches, waits and broken rules since the last call, one a line.
extern "C" [[gnu::visibility("default")]] const char* take_trace() {
  static std::string text;
  text.clear();
  for (auto* lines : {&fake_driver().trace, &fake_driver().violations}) {
    for (const std::string& line : *lines) text += line + "\n";
    lines->clear();
  }
  return text.c_str();
}
