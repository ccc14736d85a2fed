#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Words and numbers. Nothing here depends on the locale.

namespace fafnir {

constexpr bool is_control(unsigned char byte) { return byte < ' ' || byte == 0x7f; }

std::string lower_case(std::string_view text);
std::string capitalized(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The pieces between separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r\n");

/// Takes a line off the front of `text`, however it ends, and trims it.
std::string_view take_line(std::string_view& text);

/// Puts a line end between, unless either is empty.
void append_line(std::string& text, std::string_view line);

/// A user's text in quotes for a message: shortened, and with control characters masked.
std::string quote(std::string_view text);

/// "1 stone", "2 stones".
std::string counted(int number, std::string_view noun);

/// A finite decimal number, if that is all of the text.
std::optional<double> to_number(std::string_view text);

/// These throw a Refusal that calls the value `name` unless it is a number within the bounds.
double parse_number(std::string_view text, std::string_view name, double least, double most);
std::int64_t parse_long(std::string_view text, std::string_view name, std::int64_t least,
                        std::int64_t most);
int parse_int(std::string_view text, std::string_view name, int least, int most);
/// For one of our file formats, whose versions count from 1.
void require_version(std::string_view text, std::string_view name, int newest);

}  // namespace fafnir
