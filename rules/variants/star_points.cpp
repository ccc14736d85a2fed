#include "rules/variants/star_points.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/base/refusal.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

constexpr int smallest_side_with_stars = 7;

struct StandardBoard {
  int side;
  std::string_view treasures;
  std::string_view nests;
  /// With dragons. Each lies among several nests, so that one is left for the defender.
  std::string_view hoard;
};

constexpr std::array<StandardBoard, 3> standard_boards{{
    {9, "C5 G5", "C3 G3 C7 G7 E5", "C5 G5"},
    {13, "D7 G4 G10 K7", "D4 K4 D10 K10 G7", "G10 D7"},
    {19, "K10 K4 K16 D10 Q10 E5 P5 E15 P15", "D4 K4 Q4 D10 K10 Q10 D16 K16 Q16", "G13 N13 G7 N7"},
}};

const StandardBoard* find_standard_board(BoardSize size) {
  for (const StandardBoard& board : standard_boards) {
    if (size == BoardSize{board.side, board.side}) return &board;
  }
  return nullptr;
}

const StandardBoard& standard_board(BoardSize size, std::string_view wanted) {
  if (const StandardBoard* board = find_standard_board(size)) return *board;
  throw Refusal(Refusal::Kind::unacceptable_size,
                fmt::format("{} has no standard {}: use 9, 13 or 19, or place them yourself",
                            to_string(size), wanted));
}

struct StarLines {
  explicit StarLines(int side) : low(side >= 13 ? 3 : 2), middle(side / 2), high(side - 1 - low) {}

  int low;
  int middle;
  int high;
};

}  // namespace

bool has_standard_layout(BoardSize size) { return find_standard_board(size) != nullptr; }

Bitboard standard_treasures(BoardSize size, bool with_dragons) {
  const StandardBoard& board = standard_board(size, "treasures");
  return parse_points(with_dragons ? board.hoard : board.treasures);
}

Bitboard standard_nests(BoardSize size) {
  return parse_points(standard_board(size, "nests").nests);
}

int standard_eggs(BoardSize size) { return size.is_large() ? 4 : 2; }

int most_fixed_handicap_stones(BoardSize size) {
  const int shorter = std::min(size.width, size.height);
  if (shorter < smallest_side_with_stars) return 0;
  const bool has_middle = size.area() % 2 == 1 && shorter > smallest_side_with_stars;
  return has_middle ? 9 : 4;
}

Bitboard fixed_handicap_points(BoardSize size, int stones) {
  const int most = most_fixed_handicap_stones(size);
  if (stones < 2 || stones > most) {
    throw Refusal(Refusal::Kind::stone_count,
                  most == 0 ? to_string(size) + " has no star points for a fixed handicap"
                            : fmt::format("a fixed handicap on {} is 2 to {} stones, not {}",
                                          to_string(size), most, stones));
  }
  const StarLines x(size.width);
  const StarLines y(size.height);
  Bitboard points{{x.low, y.low}, {x.high, y.high}};
  if (stones >= 3) points.add({x.low, y.high});
  if (stones >= 4) points.add({x.high, y.low});
  if (stones >= 5 && stones % 2 == 1) points.add({x.middle, y.middle});
  if (stones >= 6) points |= {{x.low, y.middle}, {x.high, y.middle}};
  if (stones >= 8) points |= {{x.middle, y.low}, {x.middle, y.high}};
  return points;
}

}  // namespace fafnir
