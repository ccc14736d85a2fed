#pragma once

#include <array>
#include <cstdint>

namespace fafnir {

inline constexpr int min_board_side = 2;
inline constexpr int max_board_side = 19;

/// How rows are folded into words: row y lies in word y % words, at bit y / words * stride.
/// The rows above and below a word's rows are then simply the next and previous word, and the
/// spare column in each row keeps a sideways shift from wrapping round.
namespace folding {
inline constexpr int words = 7;
inline constexpr int word_bits = 64;
inline constexpr int stride = max_board_side + 1;
}  // namespace folding

/// An intersection. Columns and rows count from A1, so a point is the same on every board size.
class Point {
 public:
  static constexpr int index_limit = folding::words * folding::word_bits;

  constexpr Point(int x, int y)
      : Point(y % folding::words * folding::word_bits + y / folding::words * folding::stride + x) {}
  static constexpr Point from_index(int index) { return Point(index); }

  constexpr int index() const { return index_; }
  constexpr int word() const { return index_ / folding::word_bits; }
  constexpr int bit() const { return index_ % folding::word_bits; }
  constexpr int x() const { return bit() % folding::stride; }
  constexpr int y() const { return bit() / folding::stride * folding::words + word(); }

  bool operator==(const Point&) const = default;

 private:
  explicit constexpr Point(int index) : index_(static_cast<std::uint16_t>(index)) {}

  std::uint16_t index_;
};

/// One value for each point of the largest board.
template <class T>
struct PointMap {
  std::array<T, Point::index_limit> values{};

  T& operator[](Point point) { return values[point.index()]; }
  const T& operator[](Point point) const { return values[point.index()]; }
};

/// A stone on a point, or a pass.
class Move {
 public:
  constexpr Move() = default;
  constexpr Move(Point point) : point_(point) {}
  static constexpr Move pass() { return {}; }

  constexpr bool is_pass() const { return point_ == nowhere; }
  /// For a pass this is a spare point that lies on no board, so that it can index a PointMap.
  constexpr Point point() const { return point_; }

  bool operator==(const Move&) const = default;

 private:
  static constexpr Point nowhere = Point::from_index(Point::index_limit - 1);

  Point point_ = nowhere;
};

struct BoardSize {
  int width = max_board_side;
  int height = max_board_side;

  constexpr int area() const { return width * height; }
  constexpr bool is_large() const { return area() > 15 * 15; }
  constexpr bool is_square() const { return width == height; }
  constexpr bool contains(Point point) const { return point.x() < width && point.y() < height; }
  constexpr Point half_turn(Point point) const {
    return {width - 1 - point.x(), height - 1 - point.y()};
  }
  bool operator==(const BoardSize&) const = default;
};

}  // namespace fafnir
