#include "bench/match/match_command.h"

#include <fmt/format.h>

#include "bench/match/merge_command.h"
#include "bench/match/resume.h"
#include "bench/match/runner.h"
#include "engine/system/child.h"
#include "engine/system/cores.h"
#include "engine/system/system.h"
#include "rules/text.h"

namespace fafnir::match {
namespace {

constexpr int most_games = 1'000'000;

Plan read_plan(const CommandLine& line) {
  Plan plan;
  plan.concurrency = system::core_count();
  line.with("games", [&](auto n) { plan.games = parse_int(n, "the value", 1, most_games); });
  line.with("concurrency", [&](auto n) { plan.concurrency = parse_int(n, "the value", 1, 256); });
  line.with("timeout", [&](auto s) { plan.patience = parse_number(s, "the value", 0.01, 1e6); });
  line.with("shard", [&](auto text) { plan.shard = Shard::parse(text); });
  plan.sprt = read_sprt(line);
  if (plan.sprt && plan.shard.count > 1)
    throw Refusal("--sprt needs all shards: give it to the merge");
  return plan;
}

std::string opening_words(const Venue& venue, const Archive& archive, bool knows_engines) {
  const int stored = static_cast<int>(archive.records().size());
  std::string text =
      fmt::format("The games go to {}: {} taken up, at komi {}.\n", quote(venue.folder.string()),
                  counted(stored, "stored game"), venue.terms.game.komi(venue.terms.handicap));
  if (stored > 0 && !knows_engines) {
    text += "The folder does not say what its engines were made of, so they cannot be checked.\n";
  }
  return text;
}

}  // namespace

std::vector<OptionHelp> match_options() {
  std::vector<OptionHelp> options{
      {"games", "N", "default 100"},
      {"concurrency", "N", "games at once; default: one for each core"},
      {"opening-moves", "N", "random moves that a pair of games starts with; default 2"},
      {"seed", "N", "chooses the openings; default 0"},
      {"time", "MAIN[+PERIOD/STONES]", "each side's clock, in seconds"},
      {"timeout", "S", "the wait for a reply that no clock limits; default 60"},
      {"shard", "K/N", "play only part K of N"}};
  for (const OptionHelp& option : merge_options()) options.push_back(option);
  return options;
}

void run_match(const CommandLine& line) {
  const Plan plan = read_plan(line);
  const Venue venue = find_venue(line, plan.shard);
  const Terms& terms = venue.terms;
  system::take_children_along();
  const Manifest manifest{
      describe(terms), venue.defaults, try_engines(terms, plan), {plan.shard.name()}};
  const bool knows_engines =
      !system::exists(manifest_path(venue.folder)) || read_manifest(venue.folder).knows_engines();
  Archive archive(venue.folder, manifest, plan.games);

  system::write_stderr(opening_words(venue, archive, knows_engines));
  const bool redraws = system::stderr_is_terminal();
  play_match(terms, plan, archive, [&](const std::string& bar) {
    system::write_stderr(redraws ? "\r\033[K" + bar : bar + '\n');
  });
  if (redraws) system::write_stderr("\n");
  system::print(summary(line, archive.records()));
}

}  // namespace fafnir::match
