#include "app/config_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/system/files.h"
#include "rules/base/encoding.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

// Boost's own reader knows neither quotes nor byte-order marks, and cannot say on which line a
// fault lies.

namespace fafnir {
namespace {

constexpr std::size_t largest_config = 1 << 20;
constexpr int format_version = 1;

/// A `#` starts a comment unless it is within quotes or within a word.
std::string_view value_of(std::string_view after_name) {
  const std::string_view text = trimmed(after_name);
  if (text.starts_with('"') || text.starts_with('\'')) {
    const std::size_t close = text.find(text.front(), 1);
    const bool is_whole =
        close != std::string_view::npos &&
        trimmed(text.substr(close + 1, text.find('#', close) - close - 1)).empty();
    if (is_whole) return text.substr(1, close - 1);
  }
  return trimmed(after_name.substr(0, std::min(after_name.find(" #"), after_name.find("\t#"))));
}

Setting parse_setting(std::string_view line, std::string place) {
  if (line.starts_with("--")) line.remove_prefix(2);
  const std::size_t name_end = std::min(line.find_first_of("= \t#"), line.size());
  std::string_view rest = trimmed(line.substr(name_end));
  if (rest.starts_with('=')) {
    rest.remove_prefix(1);
  } else if (rest.starts_with('#')) {
    rest = {};
  }
  return {lower_case(line.substr(0, name_end)), std::string(value_of(rest)), std::move(place)};
}

}  // namespace

std::vector<Setting> read_config_file(const std::string& path) {
  const std::string file = without_wide_encoding(system::read_file(path, largest_config));
  // Some Windows tools end a text file with Ctrl-Z.
  std::string_view text = std::string_view(file).substr(0, file.find('\x1a'));
  std::vector<Setting> settings;
  std::set<std::string> seen;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    Setting setting = parse_setting(line, fmt::format("{}, line {}", quote(path), number));
    if (!seen.insert(setting.name).second) {
      throw Refusal(setting.place + ": " + quote(setting.name) + " is given twice");
    }
    if (setting.name != "config-version") {
      settings.push_back(std::move(setting));
    } else {
      require_version(setting.value, setting.place + ": the version", format_version);
    }
  }
  return settings;
}

}  // namespace fafnir
