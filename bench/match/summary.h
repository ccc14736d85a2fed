#pragma once

#include "bench/match/statistics.h"

namespace fafnir::match {

std::string summary_as_text(const Records& records, const std::optional<Sprt>& sprt);
/// One object on one line. An Elo figure with no limit is null.
std::string summary_as_json(const Records& records, const std::optional<Sprt>& sprt);

/// One line, without its end.
std::string progress_bar(const Score& score, int games_left, std::optional<double> seconds_left);

}  // namespace fafnir::match
