#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include "rules/notation.h"

template <>
struct Catch::StringMaker<fafnir::Bitboard> {
  static std::string convert(const fafnir::Bitboard& points) { return to_string(points); }
};

/// Matches an exception's message, or any text, that holds `part`.
inline auto mentions(const std::string& part) {
#if CATCH_VERSION_MAJOR >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}
