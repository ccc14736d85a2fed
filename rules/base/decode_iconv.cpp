#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "rules/base/decode.h"
#include "rules/base/encoding.h"

namespace fafnir {
namespace {

std::optional<Conversion> convert(std::string_view bytes, const std::string& from, const char* to,
                                  std::size_t unit) {
  iconv_t opened = iconv_open(to, from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> owner(opened,
                                                                                iconv_close);
  Conversion result;
  const auto step = [&](char** in, std::size_t* in_left) {
    std::array<char, 4096> chunk;
    char* out = chunk.data();
    std::size_t room = chunk.size();
    const bool failed =
        iconv(opened, in, in_left, &out, &room) == std::size_t(-1) && errno != E2BIG;
    result.text.append(chunk.data(), out);
    return !failed;
  };
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    if (step(&in, &left)) continue;
    result.is_whole = false;
    in += std::min(unit, left);
    left -= std::min(unit, left);
  }
  // Some decoders hold a letter back, in case an accent follows.
  step(nullptr, nullptr);
  return result;
}

}  // namespace

std::optional<Conversion> decode(std::string_view bytes, const std::string& from,
                                 std::size_t unit) {
  return convert(bytes, from, "UTF-8", unit);
}

/// Into UTF-8 itself, iconv would let numbers beyond Unicode through.
bool is_utf8(std::string_view text) {
  return convert(text, "UTF-8", "UTF-16LE", 1).value().is_whole;
}

}  // namespace fafnir
