#include "rules/bitboard.h"

#include "rules/base/random.h"

namespace fafnir {
namespace {

template <class Spread>
Bitboard fill(const Bitboard& seeds, const Bitboard& within, Spread spread) {
  Bitboard filled = seeds & within;
  for (Bitboard front = filled; front.any(); filled |= front) {
    front = (spread(front) & within) - filled;
  }
  return filled;
}

}  // namespace

std::uint64_t Bitboard::hash() const {
  std::uint64_t hash = 0;
  for (const Word word : words_) hash = Random(hash ^ word).next();
  return hash;
}

Bitboard flood(const Bitboard& seeds, const Bitboard& within) {
  return fill(seeds, within, [](const Bitboard& front) { return front.adjacent(); });
}

Bitboard flood_links(const Bitboard& seeds, const Bitboard& within) {
  return fill(seeds, within, [](const Bitboard& front) { return linked_to(front); });
}

std::vector<Bitboard> components(Bitboard points, Flood connect) {
  std::vector<Bitboard> parts;
  while (points.any()) {
    parts.push_back(connect({points.first()}, points));
    points -= parts.back();
  }
  return parts;
}

std::vector<Point> reading_order(const Bitboard& points) {
  std::vector<Point> ordered;
  for (int y = max_board_side - 1; y >= 0; --y) {
    for (Bitboard::Word row = points.row(y); row != 0; row &= row - 1) {
      ordered.emplace_back(std::countr_zero(row), y);
    }
  }
  return ordered;
}

}  // namespace fafnir
