#include "rules/notation.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir {
namespace {

constexpr std::string_view column_letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

int parse_side(std::string_view text) {
  return parse_int(text, "a side of the board", min_board_side, max_board_side);
}

}  // namespace

char column_letter(int x) { return column_letters[x]; }

std::string to_string(Move move) {
  if (move.is_pass()) return "pass";
  return column_letter(move.point().x()) + std::to_string(move.point().y() + 1);
}

std::string to_string(const Bitboard& points) {
  std::string text;
  for (const Point point : reading_order(points)) {
    if (!text.empty()) text += ' ';
    text += to_string(point);
  }
  return text;
}

std::string to_string(BoardSize size) { return fmt::format("{}x{}", size.width, size.height); }

std::string to_string(Color color) { return color == black ? "black" : "white"; }

std::string player_name(Color color) { return capitalized(to_string(color)); }

std::string margin_to_string(double black_margin) {
  if (black_margin == 0) return "0";
  return fmt::format("{}+{:g}", black_margin > 0 ? 'B' : 'W', std::abs(black_margin));
}

Point parse_point(std::string_view text) {
  if (text.size() == 2 || text.size() == 3) {
    const std::size_t x = column_letters.find(capitalized(text)[0]);
    const char* end = text.data() + text.size();
    int row = 0;
    const bool numbered = std::from_chars(text.data() + 1, end, row).ptr == end;
    if (x < max_board_side && numbered && row >= 1 && row <= max_board_side) {
      return {static_cast<int>(x), row - 1};
    }
    if (x < column_letters.size() && numbered && row >= 1 && row <= std::ssize(column_letters)) {
      throw Refusal(Refusal::Kind::illegal_move, capitalized(text) + " is off the board");
    }
  }
  throw Refusal(Refusal::Kind::syntax, quote(text) + " is not a vertex from A1 to T19");
}

Move parse_move(std::string_view text) {
  return lower_case(text) == "pass" ? Move::pass() : parse_point(text);
}

Bitboard parse_points(std::string_view text) {
  Bitboard points;
  for (const std::string_view word : split(text, " \t,")) {
    const Point point = parse_point(word);
    if (points.contains(point)) throw Refusal(to_string(point) + " is given twice");
    points.add(point);
  }
  return points;
}

std::optional<Color> to_color(std::string_view text) {
  const std::string name = lower_case(text);
  if (name == "b" || name == "black") return black;
  if (name == "w" || name == "white") return white;
  return std::nullopt;
}

Color parse_color(std::string_view text) {
  if (const auto color = to_color(text)) return *color;
  throw Refusal(Refusal::Kind::syntax, quote(text) + " is not a colour: use black or white");
}

BoardSize parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX:");
  if (cross == std::string_view::npos) return {parse_side(text), parse_side(text)};
  return {parse_side(text.substr(0, cross)), parse_side(text.substr(cross + 1))};
}

}  // namespace fafnir
