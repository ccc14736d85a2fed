#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fafnir {

enum class Color : std::uint8_t { black, white };

inline constexpr Color black = Color::black;
inline constexpr Color white = Color::white;
inline constexpr std::array<Color, 2> both_colors{black, white};

constexpr Color opponent(Color color) { return color == black ? white : black; }

/// Turns a margin for Black into a margin for `color`, and back.
template <class Number>
constexpr Number margin_for(Color color, Number margin) {
  return color == black ? margin : -margin;
}

/// One value for each player.
template <class T>
struct ByColor {
  std::array<T, 2> values{};

  constexpr T& operator[](Color color) { return values[static_cast<std::size_t>(color)]; }
  constexpr const T& operator[](Color color) const {
    return values[static_cast<std::size_t>(color)];
  }
  bool operator==(const ByColor&) const = default;
};

}  // namespace fafnir
