#include "tests/support/reference_board.h"

#include <algorithm>

namespace fafnir::test {
namespace {

char stone_of(Color color) { return color == black ? 'X' : 'O'; }

void add_once(std::vector<int>& cells, int cell) {
  if (std::find(cells.begin(), cells.end(), cell) == cells.end()) cells.push_back(cell);
}

}  // namespace

ReferenceBoard::ReferenceBoard(const Layout& layout, const RuleSet& rules)
    : size_(layout.size), layout_(layout), rules_(rules) {
  for (int cell = 0; cell < size_.area(); ++cell) {
    now_.grid += layout.treasures.contains(point_of(cell)) ? '*' : '.';
  }
  now_.eggs = layout.eggs;
  history_.push_back(now_);
}

std::vector<int> ReferenceBoard::neighbours(int cell, bool with_diagonals) const {
  std::vector<int> found;
  found.reserve(8);
  for (const int dy : {-1, 0, 1}) {
    for (const int dx : {-1, 0, 1}) {
      const int x = cell % size_.width + dx;
      const int y = cell / size_.width + dy;
      const int steps = dx * dx + dy * dy;
      const bool on_board = x >= 0 && y >= 0 && x < size_.width && y < size_.height;
      if (on_board && (steps == 1 || (steps == 2 && with_diagonals))) {
        found.push_back(y * size_.width + x);
      }
    }
  }
  return found;
}

ReferenceBoard::Chain ReferenceBoard::chain_at(const Grid& grid, int cell) const {
  Chain chain{{cell}, {}};
  for (std::size_t i = 0; i < chain.stones.size(); ++i) {
    for (const int next : neighbours(chain.stones[i], false)) {
      if (grid[next] == grid[cell]) add_once(chain.stones, next);
      if (grid[next] == '.') add_once(chain.liberties, next);
    }
  }
  return chain;
}

bool ReferenceBoard::holds_treasure(const Grid& grid, char stone) const {
  for (int cell = 0; cell < size_.area(); ++cell) {
    if (grid[cell] != '*') continue;
    const auto ring = neighbours(cell, false);
    const auto is_held = [&](int next) { return grid[next] == stone || grid[next] == '*'; };
    if (std::all_of(ring.begin(), ring.end(), is_held)) return true;
  }
  return false;
}

std::optional<ReferenceBoard::State> ReferenceBoard::try_stone(Color color, int cell) const {
  if (now_.winner || now_.grid[cell] != '.') return std::nullopt;
  State next = now_;
  const auto links = neighbours(cell, true);
  const auto is_own = [&](int other) { return now_.grid[other] == stone_of(color); };
  if (layout_.dragons && std::none_of(links.begin(), links.end(), is_own)) {
    if (next.eggs[color]-- == 0 || !layout_.nests[color].contains(point_of(cell)))
      return std::nullopt;
  }
  const auto capture_if_stifled = [&](int stone, Color captor) {
    const Chain chain = chain_at(next.grid, stone);
    if (!chain.liberties.empty()) return 0;
    for (const int dead : chain.stones) next.grid[dead] = '.';
    next.prisoners[captor] += static_cast<int>(chain.stones.size());
    return static_cast<int>(chain.stones.size());
  };
  next.grid[cell] = stone_of(color);
  next.to_move = opponent(color);
  for (const int other : neighbours(cell, false)) {
    if (next.grid[other] == stone_of(opponent(color))) capture_if_stifled(other, color);
  }
  if (holds_treasure(next.grid, stone_of(color))) {
    next.winner = color;
    return next;
  }
  const int lost = capture_if_stifled(cell, opponent(color));
  if (lost == 1 || (lost > 1 && !rules_.allows_suicide) || repeats(next)) return std::nullopt;
  return next;
}

bool ReferenceBoard::repeats(const State& next) const {
  if (rules_.ko_rule == KoRule::simple_ko) {
    return history_.size() >= 2 && history_[history_.size() - 2].grid == next.grid;
  }
  return std::any_of(history_.begin(), history_.end(), [&](const State& earlier) {
    return earlier.grid == next.grid &&
           (rules_.ko_rule == KoRule::positional_superko || earlier.to_move == next.to_move);
  });
}

Bitboard ReferenceBoard::legal_points(Color color) const {
  Bitboard legal;
  for (int cell = 0; cell < size_.area(); ++cell) {
    if (try_stone(color, cell)) legal.add(point_of(cell));
  }
  return legal;
}

void ReferenceBoard::play(Color color, Move move) {
  if (!move.is_pass()) {
    now_ = try_stone(color, move.point().y() * size_.width + move.point().x()).value();
  }
  now_.to_move = opponent(color);
  history_.push_back(now_);
}

Bitboard ReferenceBoard::stones(Color color) const {
  Bitboard found;
  for (int cell = 0; cell < size_.area(); ++cell) {
    if (now_.grid[cell] == stone_of(color)) found.add(point_of(cell));
  }
  return found;
}

Bitboard ReferenceBoard::stones_in_atari() const {
  Bitboard found;
  Bitboard seen;
  for (const Point stone : stones(black) | stones(white)) {
    if (seen.contains(stone)) continue;
    const Chain chain = chain_at(now_.grid, stone.y() * size_.width + stone.x());
    for (const int cell : chain.stones) {
      seen.add(point_of(cell));
      if (chain.liberties.size() == 1) found.add(point_of(cell));
    }
  }
  return found;
}

}  // namespace fafnir::test
