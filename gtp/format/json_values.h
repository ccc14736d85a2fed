#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "rules/notation.h"

namespace fafnir::gtp {

using Json = nlohmann::ordered_json;

inline double rounded(double number) { return std::round(1000 * number) / 1000; }

inline Json vertices(const Bitboard& points) {
  Json list = Json::array();
  for (const Point point : reading_order(points)) list.push_back(to_string(point));
  return list;
}

inline Json moves_json(std::span<const Move> moves) {
  Json list = Json::array();
  for (const Move move : moves) list.push_back(to_string(move));
  return list;
}

}  // namespace fafnir::gtp
