#include "rules/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>

#include "rules/refusal.h"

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
std::string to_utf8(std::string file, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) throw Refusal("cannot read " + encoding);
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened,
                                                                                    iconv_close);
  const std::size_t unit = encoding.starts_with("UTF-16") ? 2 : 4;
  std::string text(2 * file.size(), '\0');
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

}  // namespace

bool is_utf8(std::string_view text) {
  int owed = 0;
  for (const char letter : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(letter));
    if ((ones == 1) != (owed > 0) || ones > 4) return false;
    owed = ones == 1 ? owed - 1 : std::max(0, ones - 1);
  }
  return true;
}

std::string without_wide_encoding(std::string_view file) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  std::string text(file);
  if (const char* encoding = wide_encoding_of(file)) text = to_utf8(std::move(text), encoding);
  if (text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

}  // namespace fafnir
