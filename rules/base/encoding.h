#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fafnir {

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

/// Reads bytes as `charset`, and skips what is no character in it: half an emoji in a comment
/// should not spoil a file. Nothing if there is no such encoding.
std::optional<std::string> to_utf8(std::string_view bytes, std::string_view charset);

/// Reads bytes in the encoding that uchardet finds for `sample`, their words that are not ASCII.
std::string guessed_to_utf8(std::string_view bytes, std::string_view sample);

/// Drops a byte-order mark, and turns UTF-16 and UTF-32 into UTF-8. Other bytes stay as they are.
std::string without_wide_encoding(std::string_view file);

}  // namespace fafnir
