#include "bench/match/fingerprint.h"

#include <boost/program_options/parsers.hpp>
#include <cstdlib>
#include <utility>

#include "engine/system/checksum.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

/// With the `=` of an option as a gap. None for a command that only a real shell can read.
std::vector<std::string> words_of(const std::string& command) try {
  return boost::program_options::split_unix(command, " \t\n=;|&");
} catch (const std::runtime_error&) {
  return {};
}

/// Whether the next word names a file that the command writes.
bool precedes_output(const std::string& word) {
  const bool is_log_option = word.starts_with('-') && word.find("log") != std::string::npos;
  return is_log_option || word.ends_with('>') || word == "-o" || word == "tee" || word == "-a";
}

std::optional<std::string> checksum_of_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "", ":")) {
    if (auto sum = system::checksum_of_file(std::string(folder) + '/' + name)) return sum;
  }
  return std::nullopt;
}

std::string with_home_expanded(const std::string& word) {
  const char* home = std::getenv("HOME");
  return word.starts_with("~/") && home != nullptr ? home + word.substr(1) : word;
}

}  // namespace

Fingerprint files_named_by(const std::string& command) {
  Fingerprint files;
  std::string previous;
  for (const std::string& word : words_of(command)) {
    const std::string before = std::exchange(previous, word);
    if (precedes_output(before)) continue;
    auto sum = system::checksum_of_file(with_home_expanded(word));
    if (!sum && !before.starts_with("--")) sum = checksum_of_program(word);
    if (sum) files["file '" + word + "'"] = *sum;
  }
  return files;
}

}  // namespace fafnir::match
