#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "bench/match/config.h"
#include "bench/match/fingerprint.h"
#include "engine/system/path.h"

// A folder's match.json, as docs/matches.md describes it. Whatever is wrong throws a Refusal.

namespace fafnir::match {

struct Manifest {
  static constexpr int format_version = 2;
  /// The terms whose defaults may change from one release to the next.
  static constexpr std::array moving_defaults{"eggs", "komi", "nests", "treasures"};

  /// As `describe` gives them.
  nlohmann::json terms;
  /// Those of the moving defaults that the first command left to the program.
  std::set<std::string> defaults = {};
  std::array<Fingerprint, 2> fingerprints = {};
  /// The parts of the match that have been played here or merged in, each as "K/N".
  std::set<std::string> shards = {};

  bool knows_engines() const { return !fingerprints[0].empty() || !fingerprints[1].empty(); }
  bool operator==(const Manifest&) const = default;
};

system::Path manifest_path(const system::Path& folder);
Manifest read_manifest(const system::Path& folder);
std::string to_text(const Manifest& manifest);

[[noreturn]] void refuse_other_term(const system::Path& folder, std::string_view term);
/// One manifest for the games of both. Refuses other terms or engines than `stored` has, which is
/// that of `folder`.
Manifest combined(const system::Path& folder, Manifest stored, const Manifest& other);

}  // namespace fafnir::match
