#include "rules/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>

#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir {
namespace {

using namespace std::string_view_literals;

/// By the byte-order mark, or without one by where the zeros fall in the first character.
const char* wide_encoding_of(std::string_view file) {
  if (file.size() < 4) return nullptr;
  if (file.starts_with("\0\0"sv)) return "UTF-32BE";
  if (file.starts_with("\xff\xfe") || file[1] == '\0') {
    return file.substr(2, 2) == "\0\0"sv ? "UTF-32LE" : "UTF-16LE";
  }
  return file.starts_with("\xfe\xff") || file[0] == '\0' ? "UTF-16BE" : nullptr;
}

/// Skips what is not a character: half an emoji in a comment should not spoil a file.
/// `unit` is the size of the shortest character. Nothing if the encoding is unknown.
std::optional<std::string> to_utf8(std::string file, const std::string& encoding,
                                   std::size_t unit) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened,
                                                                                    iconv_close);
  std::string text(4 * file.size() / unit, '\0');
  char* in = file.data();
  char* out = text.data();
  std::size_t in_left = file.size();
  std::size_t out_left = text.size();
  while (iconv(converter.get(), &in, &in_left, &out, &out_left), in_left >= unit) {
    in += unit;
    in_left -= unit;
  }
  text.resize(text.size() - out_left);
  return text;
}

/// Files that name these encodings are written in Windows' larger ones.
std::string widened(const std::string& charset) {
  if (charset == "shift_jis" || charset == "shift-jis" || charset == "sjis") return "CP932";
  if (charset == "gb2312") return "GB18030";
  return charset == "euc-kr" ? "CP949" : charset;
}

/// Overlong forms, surrogates, and numbers beyond Unicode.
bool is_forbidden_in_utf8(unsigned char previous, unsigned char byte) {
  return byte == 0xc0 || byte == 0xc1 || byte > 0xf4 || (previous == 0xe0 && byte < 0xa0) ||
         (previous == 0xed && byte >= 0xa0) || (previous == 0xf0 && byte < 0x90) ||
         (previous == 0xf4 && byte >= 0x90);
}

}  // namespace

bool is_utf8(std::string_view text) {
  int owed = 0;
  unsigned char previous = 0;
  for (const unsigned char byte : text) {
    const int ones = std::countl_one(byte);
    if ((ones == 1) != (owed > 0) || is_forbidden_in_utf8(previous, byte)) return false;
    previous = byte;
    owed = ones == 1 ? owed - 1 : std::max(0, ones - 1);
  }
  return owed == 0;
}

std::string as_utf8(std::string_view text, std::string_view charset) {
  const std::string named = lower_case(charset);
  if (!named.empty() && !named.starts_with("utf")) {
    if (auto read = to_utf8(std::string(text), widened(named), 1)) return std::move(*read);
  }
  return is_utf8(text) ? std::string(text) : to_utf8(std::string(text), "CP1252", 1).value_or("");
}

std::string without_wide_encoding(std::string_view file) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  std::string text(file);
  if (const char* wide = wide_encoding_of(file)) {
    const std::string encoding = wide;
    auto read = to_utf8(std::move(text), encoding, encoding.starts_with("UTF-16") ? 2 : 4);
    if (!read) throw Refusal("cannot read " + encoding);
    text = std::move(*read);
  }
  if (text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

}  // namespace fafnir
