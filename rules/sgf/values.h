#pragma once

#include <string>
#include <string_view>

#include "rules/bitboard.h"

// SGF's points and texts. Readers throw a Refusal for a point that is not on the board.

namespace fafnir::sgf {

/// A value without the blanks and soft line breaks that some programs put anywhere.
std::string compact(std::string_view value);

/// Text without its escapes and control characters, with plain line ends.
std::string read_text(std::string_view value);
Move read_move(std::string_view value, BoardSize size);
/// A point, a rectangle such as "aa:bc", or nothing.
Bitboard read_points(std::string_view value, BoardSize size);

std::string write_text(std::string_view text);
std::string write_move(Move move, BoardSize size);
std::vector<std::string> write_points(const Bitboard& points, BoardSize size);

}  // namespace fafnir::sgf
