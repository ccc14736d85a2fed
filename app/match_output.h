#pragma once

#include "app/option_table.h"
#include "bench/match/statistics.h"

namespace fafnir {

/// Where games go and how they are summed up, for a match and for a merge.
struct MatchOutput {
  std::optional<std::string> folder;
  std::optional<match::Sprt> sprt;
  bool as_json = false;

  static OptionTable<MatchOutput> options();
  void print_summary(const match::Records& records) const;
};

}  // namespace fafnir
