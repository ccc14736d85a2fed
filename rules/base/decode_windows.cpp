#include <windows.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "rules/base/decode.h"
#include "rules/base/encoding.h"
#include "rules/base/text.h"

namespace fafnir {
namespace {

constexpr wchar_t replacement = 0xfffd;
constexpr UINT gbk = 936;
constexpr UINT gb18030 = 54936;

/// Zero for a name that Windows has no number for.
UINT code_page_of(std::string name) {
  static const std::map<std::string_view, UINT> named{
      {"utf8", CP_UTF8},    {"ascii", 20127},      {"usascii", 20127}, {"latin1", 28591},
      {"gbk", gbk},         {"gb18030", gb18030},  {"big5", 950},      {"eucjp", 20932},
      {"iso2022jp", 50220}, {"iso2022kr", 50225},  {"koi8r", 20866},   {"koi8u", 21866},
      {"tis620", 874},      {"maccyrillic", 10007}};
  constexpr std::pair<std::string_view, UINT> numbered[]{
      {"cp", 0}, {"windows", 0}, {"ibm", 0}, {"iso8859", 28590}};
  std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
  if (const auto found = named.find(name); found != named.end()) return found->second;
  for (const auto& [prefix, first] : numbered) {
    if (name.starts_with(prefix)) return first + std::strtoul(&name[prefix.size()], nullptr, 10);
  }
  return 0;
}

/// From UTF-16 or UTF-32, which have no code page.
std::wstring wide_from_units(std::string_view bytes, std::size_t unit, bool is_big_endian) {
  std::wstring wide;
  for (; bytes.size() >= unit; bytes.remove_prefix(unit)) {
    char32_t code = 0;
    for (std::size_t i = 0; i < unit; ++i) {
      code = code << 8 | static_cast<unsigned char>(bytes[is_big_endian ? i : unit - 1 - i]);
    }
    if (code > 0x10ffff) continue;
    if (code > 0xffff) wide += static_cast<wchar_t>(0xd800 + ((code - 0x10000) >> 10));
    wide += static_cast<wchar_t>(code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
  }
  return wide;
}

std::string narrow(const std::wstring& wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

}  // namespace

std::optional<Conversion> decode(std::string_view bytes, const std::string& from,
                                 std::size_t unit) {
  if (unit > 1) return Conversion{narrow(wide_from_units(bytes, unit, from.ends_with("BE")))};
  UINT page = code_page_of(lower_case(from));
  // Wine has only the older and smaller one.
  if (page == gb18030 && !IsValidCodePage(page)) page = gbk;
  if (page == 0 || !IsValidCodePage(page)) return std::nullopt;
  const auto size = static_cast<int>(bytes.size());
  std::wstring wide(bytes.size(), L'\0');
  wide.resize(MultiByteToWideChar(page, 0, bytes.data(), size, wide.data(), size));
  const bool is_whole = size == 0 || MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(),
                                                         size, nullptr, 0) > 0;
  if (!is_whole) std::erase(wide, replacement);
  return Conversion{narrow(wide), is_whole};
}

bool is_utf8(std::string_view text) { return decode(text, "UTF-8").value().is_whole; }

}  // namespace fafnir
