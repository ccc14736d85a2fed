#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/bitboard.h"
#include "rules/color.h"

// The names that players use. Parsers ignore case, and throw a Refusal for anything else.

namespace fafnir {

char column_letter(int x);

std::string to_string(Move move);
/// Top row first, left to right, with spaces between.
std::string to_string(const Bitboard& points);
std::string to_string(BoardSize size);
/// "black" or "white".
std::string to_string(Color color);
/// "Black" or "White".
std::string player_name(Color color);
/// "B+3.5", "W+1" or "0".
std::string margin_to_string(double black_margin);

Point parse_point(std::string_view text);
Move parse_move(std::string_view text);
/// Vertices between spaces or commas, none of them twice.
Bitboard parse_points(std::string_view text);
Color parse_color(std::string_view text);
std::optional<Color> to_color(std::string_view text);
/// "9", or a width and a height as in "9x7".
BoardSize parse_size(std::string_view text);

}  // namespace fafnir
