#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "rules/point.h"

namespace fafnir {

/// A set of points. Shifts may set bits off the board: intersect their result with a real set
/// before it is counted or shifted again.
class Bitboard {
 public:
  using Word = std::uint64_t;
  class Iterator;

  constexpr Bitboard() = default;
  constexpr Bitboard(std::initializer_list<Point> points) {
    for (const Point point : points) add(point);
  }
  /// The move's point, or nothing for a pass.
  static constexpr Bitboard of(Move move) {
    return move.is_pass() ? Bitboard{} : Bitboard{move.point()};
  }
  /// All points of a board that are at least `margin` lines away from its first line.
  static constexpr Bitboard whole(BoardSize size, int margin = 0) {
    Bitboard board;
    if (size.width <= 2 * margin) return board;
    const Word row = ((Word{1} << (size.width - 2 * margin)) - 1) << margin;
    for (int y = margin; y < size.height - margin; ++y) board.add_row(y, row);
    return board;
  }

  constexpr bool contains(Point point) const {
    return ((words_[point.word()] >> point.bit()) & 1) != 0;
  }
  constexpr bool contains(const Bitboard& other) const { return (other - *this).none(); }
  constexpr bool meets(const Bitboard& other) const { return (*this & other).any(); }
  constexpr void add(Point point) { words_[point.word()] |= Word{1} << point.bit(); }
  constexpr void remove(Point point) { words_[point.word()] &= ~(Word{1} << point.bit()); }

  constexpr Word word(int i) const { return words_[i]; }
  constexpr Word& word(int i) { return words_[i]; }
  constexpr Word row(int y) const {
    return (words_[y % folding::words] >> row_shift(y)) & ((Word{1} << max_board_side) - 1);
  }
  constexpr void add_row(int y, Word bits) { words_[y % folding::words] |= bits << row_shift(y); }

  constexpr bool any() const {
    Word all = 0;
    for (const Word word : words_) all |= word;
    return all != 0;
  }
  constexpr bool none() const { return !any(); }
  /// Whether there are two points or more; cheaper than counting.
  constexpr bool several() const {
    Word once = 0;
    Word twice = 0;
    for (const Word word : words_) {
      twice |= once & word;
      once |= word;
    }
    return (twice | (once & (once - 1))) != 0;
  }
  constexpr bool single() const { return any() && !several(); }
  constexpr int count() const {
    int total = 0;
    for (const Word word : words_) total += std::popcount(word);
    return total;
  }
  /// Some point of a set that is not empty.
  Point first() const;
  std::uint64_t hash() const;

  constexpr Bitboard east() const {
    return generate([this](int i) { return words_[i] << 1; });
  }
  constexpr Bitboard west() const {
    return generate([this](int i) { return words_[i] >> 1; });
  }
  constexpr Bitboard north() const {
    return generate([this](int i) { return word_below(i); });
  }
  constexpr Bitboard south() const {
    return generate([this](int i) { return word_above(i); });
  }
  /// The points next to any of these, along a line.
  constexpr Bitboard adjacent() const {
    return generate(
        [this](int i) { return words_[i] << 1 | words_[i] >> 1 | word_below(i) | word_above(i); });
  }
  /// The points next to at least two of these.
  constexpr Bitboard adjacent_twice() const {
    return (east() & west()) | (north() & south()) | ((east() | west()) & (north() | south()));
  }
  /// These points and their eight neighbours.
  constexpr Bitboard block() const {
    const Bitboard wide = *this | east() | west();
    return wide | wide.north() | wide.south();
  }

  friend constexpr Bitboard operator&(const Bitboard& a, const Bitboard& b) {
    return generate([&](int i) { return a.words_[i] & b.words_[i]; });
  }
  friend constexpr Bitboard operator|(const Bitboard& a, const Bitboard& b) {
    return generate([&](int i) { return a.words_[i] | b.words_[i]; });
  }
  friend constexpr Bitboard operator-(const Bitboard& a, const Bitboard& b) {
    return generate([&](int i) { return a.words_[i] & ~b.words_[i]; });
  }
  constexpr Bitboard& operator&=(const Bitboard& other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(const Bitboard& other) { return *this = *this | other; }
  constexpr Bitboard& operator-=(const Bitboard& other) { return *this = *this - other; }
  bool operator==(const Bitboard&) const = default;

  /// Iterates in storage order; `reading_order` gives the order that people expect.
  Iterator begin() const;
  static std::default_sentinel_t end() { return {}; }

 private:
  static constexpr int row_shift(int y) { return y / folding::words * folding::stride; }
  constexpr Word word_below(int i) const {
    return i > 0 ? words_[i - 1] : words_.back() << folding::stride;
  }
  constexpr Word word_above(int i) const {
    return i + 1 < folding::words ? words_[i + 1] : words_.front() >> folding::stride;
  }
  template <class WordAt>
  static constexpr Bitboard generate(WordAt word_at) {
    Bitboard result;
    for (int i = 0; i < folding::words; ++i) result.words_[i] = word_at(i);
    return result;
  }

  std::array<Word, folding::words> words_{};
};

/// Walks over a copy, so the set may change during the loop.
class Bitboard::Iterator {
 public:
  explicit Iterator(const Bitboard& points) : left_(points.words_) { skip_empty_words(); }

  Point operator*() const {
    return Point::from_index(word_ * folding::word_bits + std::countr_zero(left_[word_]));
  }
  Iterator& operator++() {
    left_[word_] &= left_[word_] - 1;
    skip_empty_words();
    return *this;
  }
  bool operator==(std::default_sentinel_t /*end*/) const { return word_ == folding::words; }

 private:
  void skip_empty_words() {
    while (word_ < folding::words && left_[word_] == 0) ++word_;
  }

  std::array<Word, folding::words> left_;
  int word_ = 0;
};

inline Bitboard::Iterator Bitboard::begin() const { return Iterator(*this); }
inline Point Bitboard::first() const { return *begin(); }

/// The shape of a dragon's link: a point's eight neighbours. It is decided here alone, for
/// Bitboard and for the playout kernel's board type.
template <class Points>
inline constexpr auto link_shape = &Points::block;

inline Bitboard linked_to(const Bitboard& stones) { return (stones.*link_shape<Bitboard>)(); }

/// The parts of `within` that are connected along lines to a point of `seeds`.
Bitboard flood(const Bitboard& seeds, const Bitboard& within);
/// As `flood`, but over dragons' links.
Bitboard flood_links(const Bitboard& seeds, const Bitboard& within);

using Flood = Bitboard (*)(const Bitboard&, const Bitboard&);
/// Splits a set into chains or regions, or with `flood_links` into dragons.
std::vector<Bitboard> components(Bitboard points, Flood connect = flood);

/// Top row first, left to right.
std::vector<Point> reading_order(const Bitboard& points);

}  // namespace fafnir
