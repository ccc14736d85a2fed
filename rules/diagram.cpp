#include "rules/diagram.h"

#include <fmt/format.h>

#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

char symbol(const Position& position, Point point) {
  const Layout& layout = position.layout();
  if (position.stones(black).contains(point)) return 'X';
  if (position.stones(white).contains(point)) return 'O';
  if (layout.treasures.contains(point)) return '*';
  if (layout.nests[black].contains(point)) return layout.nests[white].contains(point) ? '+' : 'x';
  return layout.nests[white].contains(point) ? 'o' : '.';
}

std::string column_line(int width) {
  std::string line = "  ";
  for (int x = 0; x < width; ++x) line += {' ', column_letter(x)};
  return line + '\n';
}

std::string row_line(const Position& position, int y) {
  std::string cells = " ";
  for (int x = 0; x < position.layout().size.width; ++x) cells += {symbol(position, {x, y}), ' '};
  const Move last = position.last_move();
  if (!last.is_pass() && last.point().y() == y) {
    const std::size_t before = 2 * static_cast<std::size_t>(last.point().x());
    cells[before] = '(';
    cells[before + 2] = ')';
  }
  return fmt::format("{0:2}{1}{0}\n", y + 1, cells);
}

std::string player_line(const Position& position, Color color) {
  std::string line = fmt::format("{} ({}): {}", player_name(color), color == black ? 'X' : 'O',
                                 counted(position.prisoners(color), "prisoner"));
  if (position.layout().dragons) line += ", " + counted(position.eggs(color), "egg") + " left";
  if (position.winner() == color) line += ", has captured a treasure";
  if (!position.winner() && position.to_move() == color) line += ", to move";
  return line;
}

}  // namespace

std::string diagram(const Position& position) {
  const BoardSize size = position.layout().size;
  std::string text = column_line(size.width);
  for (int y = size.height - 1; y >= 0; --y) text += row_line(position, y);
  return text + column_line(size.width) + player_line(position, black) + '\n' +
         player_line(position, white);
}

}  // namespace fafnir
