#pragma once

#include <filesystem>

#include "bench/match/referee.h"
#include "engine/system/files.h"

// A match's folder, as docs/matches.md describes it. Whatever is wrong throws a Refusal.

namespace fafnir::match {

/// What a folder holds. A match may be writing it meanwhile.
struct Results {
  /// The text of match.json.
  std::string terms;
  Records records;
};

Results read_results(const std::filesystem::path& folder);
bool holds_match(const std::filesystem::path& folder, const Terms& terms);
std::string read_sgf(const std::filesystem::path& folder, int number);

std::string terms_as_text(const Terms& terms);
/// Names the first term in which a folder's match differs from the one that is wanted.
void require_same_terms(const std::filesystem::path& folder, const std::string& found,
                        const std::string& wanted);

/// A folder that this process alone adds games to.
class Archive {
 public:
  /// Makes the folder, or takes up the same match in it.
  Archive(const std::filesystem::path& folder, const std::string& terms);

  const Records& records() const { return records_; }
  /// A game counts once its line is whole, and that is written last.
  void add(const PlayedGame& game);

 private:
  std::filesystem::path folder_;
  system::Journal journal_;
  Records records_;
};

}  // namespace fafnir::match
