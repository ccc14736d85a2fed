#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "bench/match/config.h"

namespace fafnir::match {

/// The moves that an engine chose in a game, and how long they took in all.
struct Effort {
  int moves = 0;
  double seconds = 0;
};

/// One line of games.jsonl.
struct Record {
  int number = 0;
  /// Nothing for a draw.
  std::optional<Side> winner;
  /// As in SGF: "B+3.5", "W+R", "B+F".
  std::string result;
  /// One of a few fixed words, such as "count" or "crash".
  std::string ending;
  std::string reason;
  std::array<Effort, 2> efforts{};
};

/// By number.
using Records = std::map<int, Record>;

/// Without the line break.
std::string to_line(const Record& record);
/// Throws a Refusal for anything but a whole record.
Record parse_record(std::string_view line);

}  // namespace fafnir::match
