#include "rules/sgf/values.h"

#include <algorithm>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::sgf {
namespace {

Point read_point(std::string_view letters, BoardSize size) {
  if (letters.size() == 2) {
    const int x = letters[0] - 'a';
    const int from_top = letters[1] - 'a';
    if (x >= 0 && x < size.width && from_top >= 0 && from_top < size.height) {
      return {x, size.height - 1 - from_top};
    }
  }
  throw Refusal(quote(letters) + " is not a point of the " + to_string(size) + " board");
}

std::string unescaped(std::string_view value) {
  std::string text;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i] != '\\') {
      text += value[i];
    } else if (const std::string_view rest = value.substr(++i); rest.starts_with("\r\n")) {
      ++i;
    } else if (!rest.empty() && rest[0] != '\n' && rest[0] != '\r') {
      text += rest[0];
    }
  }
  return text;
}

}  // namespace

std::string read_text(std::string_view value) {
  std::string whole = unescaped(value);
  const auto is_stray_control = [](unsigned char byte) {
    return is_control(byte) && byte != '\n' && byte != '\r';
  };
  std::replace_if(whole.begin(), whole.end(), is_stray_control, ' ');
  std::string text;
  for (std::string_view rest = whole; !rest.empty();) text.append(take_line(rest)).push_back('\n');
  return std::string(trimmed(text));
}

std::string compact(std::string_view value) {
  std::string text(value);
  std::erase_if(text, [](unsigned char byte) { return byte <= ' ' || byte == '\\'; });
  return text;
}

Move read_move(std::string_view value, BoardSize size) {
  const std::string letters = lower_case(compact(value));
  if (letters.empty() || letters == "tt" || letters == "pass") return Move::pass();
  return read_point(letters, size);
}

Bitboard read_points(std::string_view value, BoardSize size) {
  const std::string letters = lower_case(compact(value));
  if (letters.empty()) return {};
  const std::size_t colon = letters.find(':');
  if (colon == std::string::npos) return {read_point(letters, size)};
  const Point a = read_point(letters.substr(0, colon), size);
  const Point b = read_point(letters.substr(colon + 1), size);
  const Bitboard::Word row = (2U << std::max(a.x(), b.x())) - (1U << std::min(a.x(), b.x()));
  Bitboard points;
  for (int y = std::min(a.y(), b.y()); y <= std::max(a.y(), b.y()); ++y) points.add_row(y, row);
  return points;
}

std::string write_text(std::string_view text) {
  std::string value;
  for (const char letter : text) {
    if (letter == ']' || letter == '\\') value += '\\';
    value += letter;
  }
  return value;
}

std::string write_move(Move move, BoardSize size) {
  if (move.is_pass()) return {};
  return {static_cast<char>('a' + move.point().x()),
          static_cast<char>('a' + size.height - 1 - move.point().y())};
}

std::vector<std::string> write_points(const Bitboard& points, BoardSize size) {
  std::vector<std::string> values;
  for (const Point point : reading_order(points)) values.push_back(write_move(point, size));
  return values;
}

}  // namespace fafnir::sgf
