#include "rules/sgf/file.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/base/encoding.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/sgf/values.h"

namespace fafnir::sgf {
namespace {

/// ISO-2022 has only ASCII's bytes, and switches between alphabets with this one.
constexpr char escape = '\x1b';

/// Empty for the two that editors write whatever the file holds.
std::string declared_charset(std::string_view bytes) {
  constexpr std::size_t longest = 40;
  const std::size_t property = bytes.find("CA[");
  if (property == std::string_view::npos) return {};
  const std::string_view rest = bytes.substr(property + 3, longest);
  const std::string name = lower_case(compact(rest.substr(0, rest.find(']'))));
  return name.starts_with("utf") || name == "iso-8859-1" ? "" : name;
}

/// Of each node, the values from the first that is not ASCII on. Moves would only drown them.
std::string foreign_words(std::string_view bytes) {
  const auto is_foreign = [](unsigned char byte) { return byte >= 0x80 || byte == escape; };
  std::string words;
  // A semicolon, unlike a bracket, is never the second byte of a character.
  for (const std::string_view node : split(bytes, ";")) {
    const std::size_t first = std::ranges::find_if(node, is_foreign) - node.begin();
    if (first == node.size()) continue;
    const std::string_view values = node.substr(node.rfind('[', first) + 1);
    words.append(values.substr(0, values.rfind(']'))).push_back(' ');
  }
  return words;
}

bool has_line_starting(std::string_view text, std::string_view start) {
  while (!text.empty()) {
    if (take_line(text).starts_with(start)) return true;
  }
  return false;
}

}  // namespace

std::string decoded(std::string_view file) {
  std::string bytes = without_wide_encoding(file);
  const bool may_be_iso_2022 = bytes.find(escape) != std::string::npos && is_ascii(bytes);
  // Editors save as UTF-8 and leave CA as it was.
  if (is_utf8(bytes) && !may_be_iso_2022) return bytes;
  if (auto text = to_utf8(bytes, declared_charset(bytes))) return std::move(*text);
  return guessed_to_utf8(bytes, foreign_words(bytes));
}

void refuse_other_formats(std::string_view text) {
  constexpr std::array<std::array<std::string_view, 2>, 4> signs{{{"\\HS", "Tygem's GIB"},
                                                                  {"\\GS", "Tygem's GIB"},
                                                                  {"PMAB", "WBaduk's NGF"},
                                                                  {"[Header]", "Pandanet's UGF"}}};
  for (const auto& [sign, format] : signs) {
    if (!has_line_starting(text, sign)) continue;
    throw Refusal(fmt::format(
        "this is {} format: open it in an editor such as Sabaki, and save it as SGF", format));
  }
}

}  // namespace fafnir::sgf
