#include "bench/match/fingerprint.h"

#include <cstdlib>
#include <utility>

#include "engine/system/checksum.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

#ifdef _WIN32
constexpr std::string_view quotes = "\"";
constexpr std::string_view path_separator = ";";
constexpr std::string_view program_ending = ".exe";
constexpr std::string_view escapes = "^";
#else
constexpr std::string_view quotes = "\"'";
constexpr std::string_view path_separator = ":";
constexpr std::string_view program_ending;
constexpr std::string_view escapes = "\\";
#endif

/// Roughly as the shell reads them, with the `=` of an option as a gap.
std::vector<std::string> words_of(std::string_view command) {
  const auto is_among = [](std::string_view letters, char letter) {
    return letters.find(letter) != std::string_view::npos;
  };
  std::vector<std::string> words(1);
  char open_quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char letter = command[i];
    if (is_among(escapes, letter) && open_quote != '\'' && i + 1 < command.size()) {
      words.back() += command[++i];
    } else if (open_quote != 0 ? letter == open_quote : is_among(quotes, letter)) {
      open_quote = open_quote != 0 ? '\0' : letter;
    } else if (open_quote == 0 && is_among(" \t\n=;|&", letter)) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  std::erase(words, "");
  return words;
}

/// Whether the next word names a file that the command writes.
bool precedes_output(const std::string& word) {
  const bool is_log_option = word.starts_with('-') && word.find("log") != std::string::npos;
  return is_log_option || word.ends_with('>') || word == "-o" || word == "tee" || word == "-a";
}

std::optional<std::string> checksum_of_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  const std::string file = name + std::string(name.ends_with(program_ending) ? "" : program_ending);
  if (auto sum = system::checksum_of_file(file)) return sum;
  for (const std::string_view folder : split(path != nullptr ? path : "", path_separator)) {
    if (auto sum = system::checksum_of_file(std::string(folder) + '/' + file)) return sum;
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
