#pragma once

#include "bench/match/record.h"
#include "tests/support/games.h"

namespace fafnir::test {

/// 1 and 2 are the winners, = a draw, and a space a game that is missing.
inline match::Records records_from(std::string_view results) {
  match::Records records;
  for (int number = 0; number < std::ssize(results); ++number) {
    if (results[number] == ' ') continue;
    records[number].number = number;
    records[number].ending = "count";
    if (results[number] != '=') records[number].winner = results[number] - '1';
  }
  return records;
}

inline match::MatchConfig terms_with(std::string_view arguments) {
  match::MatchConfig config;
  config.game = options_from(arguments).game;
  return config;
}

}  // namespace fafnir::test
