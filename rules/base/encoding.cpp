#include "rules/base/encoding.h"

#include <uchardet.h>

#include <algorithm>
#include <memory>

#include "rules/base/decode.h"
#include "rules/base/text.h"

namespace fafnir {
namespace {

using namespace std::string_view_literals;

/// Files that name these encodings are written in Windows' larger ones.
std::string widened(const std::string& charset) {
  if (charset == "shift_jis" || charset == "shift-jis" || charset == "sjis") return "CP932";
  if (charset == "gb2312") return "GB18030";
  return charset == "euc-kr" || charset == "uhc" ? "CP949" : charset;
}

std::string detected_charset(std::string_view sample) {
  const std::unique_ptr<std::remove_pointer_t<uchardet_t>, void (*)(uchardet_t)> detector(
      uchardet_new(), uchardet_delete);
  // It forms no opinion from as few characters as two names have, unless it reads them many times.
  constexpr std::size_t enough = 4096;
  for (std::size_t read = 0; read < enough && !sample.empty(); read += sample.size()) {
    uchardet_handle_data(detector.get(), sample.data(), std::min(sample.size(), 16 * enough));
  }
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

/// From Greek on, without punctuation and signs.
bool starts_letter_beyond_latin(unsigned char byte) { return byte >= 0xce && byte != 0xe2; }

}  // namespace

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
}

std::optional<std::string> to_utf8(std::string_view bytes, std::string_view charset) {
  // To iconv, no name means the locale's encoding.
  if (charset.empty()) return std::nullopt;
  auto conversion = decode(bytes, widened(lower_case(charset)));
  return conversion ? std::optional(std::move(conversion->text)) : std::nullopt;
}

std::string guessed_to_utf8(std::string_view bytes, std::string_view sample) {
  std::string text = to_utf8(bytes, detected_charset(sample)).value_or("");
  // A few accents cannot tell the Latin encodings apart, and the Western one is SGF's default.
  if (std::any_of(text.begin(), text.end(), starts_letter_beyond_latin)) return text;
  return to_utf8(bytes, "CP1252").value();
}

/// uchardet knows these only by their byte-order mark, which some programs leave out.
std::string without_wide_encoding(std::string_view file) {
  std::string text(file);
  const bool is_big_endian = file.starts_with("\xfe\xff") || file.starts_with('\0');
  if (file.size() >= 4 && (is_big_endian || file.starts_with("\xff\xfe") || file[1] == '\0')) {
    const bool has_32_bits = file.substr(is_big_endian ? 0 : 2, 2) == "\0\0"sv;
    const std::string charset =
        std::string(has_32_bits ? "UTF-32" : "UTF-16") + (is_big_endian ? "BE" : "LE");
    text = decode(file, charset, has_32_bits ? 4 : 2).value().text;
  }
  constexpr std::string_view mark = "\xef\xbb\xbf";
  if (text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

}  // namespace fafnir
