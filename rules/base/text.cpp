#include "rules/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

#include "rules/base/refusal.h"

namespace fafnir {
namespace {

std::optional<std::int64_t> to_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

template <class Number>
Number within_bounds(std::optional<Number> value, std::string_view text, std::string_view name,
                     Number least, Number most) {
  if (value && *value >= least && *value <= most) return *value;
  throw Refusal(Refusal::Kind::syntax,
                fmt::format("{} must be a {}number from {} to {}, not {}", name,
                            std::is_integral_v<Number> ? "whole " : "", least, most, quote(text)));
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string capitalized(std::string_view text) {
  std::string result(text);
  if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') {
    result[0] = static_cast<char>(result[0] - 'a' + 'A');
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t stop = std::min(text.find_first_of(separators, start), text.size());
    pieces.push_back(text.substr(start, stop - start));
    start = text.find_first_not_of(separators, stop);
  }
  return pieces;
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  return trimmed(line);
}

void append_line(std::string& text, std::string_view line) {
  if (!text.empty() && !line.empty()) text += '\n';
  text += line;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  std::string shown(text.substr(0, longest));
  std::replace_if(shown.begin(), shown.end(), is_control, '?');
  return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

std::string counted(int number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

/// Before version 20, libc++ has no `from_chars` for floating point.
std::optional<double> to_number(std::string_view text) {
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double value = 0;
  const bool is_whole = stream >> std::noskipws >> value && stream.eof();
  return is_whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double parse_number(std::string_view text, std::string_view name, double least, double most) {
  return within_bounds(to_number(text), text, name, least, most);
}

std::int64_t parse_long(std::string_view text, std::string_view name, std::int64_t least,
                        std::int64_t most) {
  return within_bounds(to_integer(text), text, name, least, most);
}

int parse_int(std::string_view text, std::string_view name, int least, int most) {
  return static_cast<int>(parse_long(text, name, least, most));
}

void require_version(std::string_view text, std::string_view name, int newest) {
  constexpr int most = 9999;
  if (const int found = parse_int(text, name, 1, most); found > newest) {
    throw Refusal(fmt::format("{} is {}, which needs a newer Fafnir", name, found));
  }
}

}  // namespace fafnir
