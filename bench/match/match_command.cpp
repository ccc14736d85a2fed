#include "bench/match/match_command.h"

#include <fmt/format.h>

#include "bench/match/merge_command.h"
#include "bench/match/runner.h"
#include "engine/options.h"
#include "engine/system/child.h"
#include "engine/system/system.h"
#include "rules/text.h"

namespace fafnir::match {
namespace {

constexpr int most_games = 1'000'000;

Terms read_terms(const CommandLine& line) {
  if (line.words().size() != 2) throw Refusal("give two GTP commands, each in quotes");
  const Options options = read_options(line);
  Terms terms;
  terms.commands = {line.words()[0], line.words()[1]};
  terms.game = options.game;
  terms.handicap = options.handicap;
  if (line.has("seed")) terms.seed = options.search.seed;
  line.with("opening-moves",
            [&](auto n) { terms.opening_moves = parse_int(n, "the value", 0, 50); });
  line.with("time", [&](auto text) { terms.time = parse_time_settings(text); });
  return terms;
}

Plan read_plan(const CommandLine& line) {
  Plan plan;
  plan.concurrency = system::processor_count();
  line.with("games", [&](auto n) { plan.games = parse_int(n, "the value", 1, most_games); });
  line.with("concurrency", [&](auto n) { plan.concurrency = parse_int(n, "the value", 1, 256); });
  line.with("timeout", [&](auto s) { plan.patience = parse_number(s, "the value", 0.01, 1e6); });
  line.with("shard", [&](auto text) { plan.shard = Shard::parse(text); });
  plan.sprt = read_sprt(line);
  if (plan.sprt && plan.shard.count > 1)
    throw Refusal("--sprt needs all shards: give it to the merge");
  return plan;
}

/// So that a match which is run again finds its own games, and no other's.
std::string default_folder(const Terms& terms, const Plan& plan) {
  std::uint32_t hash = 2166136261;
  for (const unsigned char byte : terms_as_text(terms)) hash = (hash ^ byte) * 16777619;
  const std::string name = fmt::format("match-{:08x}", hash);
  return plan.shard.count == 1
             ? name
             : fmt::format("{}-{}of{}", name, plan.shard.index + 1, plan.shard.count);
}

std::string folder_for(const CommandLine& line, const Terms& terms, const Plan& plan) {
  return line.value("out").value_or(default_folder(terms, plan));
}

/// Earlier releases gave every variant the komi of Go. A match that began so goes on so.
Terms with_komi_in_use(const CommandLine& line, const Terms& terms, const Plan& plan) {
  Terms earlier = terms;
  earlier.game.agreed_komi = terms.game.agreed_komi.value_or(terms.game.rules.default_komi());
  return holds_match(folder_for(line, earlier, plan), earlier) ? earlier : terms;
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
  const Terms terms = with_komi_in_use(line, read_terms(line), plan);
  system::take_children_along();
  try_engines(terms, plan);
  const std::string folder = folder_for(line, terms, plan);
  Archive archive(folder, terms_as_text(terms));

  system::write_stderr(fmt::format("The games go to {}.\n", quote(folder)));
  const bool redraws = system::stderr_is_terminal();
  play_match(terms, plan, archive, [&](const std::string& bar) {
    system::write_stderr(redraws ? "\r\033[K" + bar : bar + '\n');
  });
  if (redraws) system::write_stderr("\n");
  system::print(summary(line, archive.records()));
}

}  // namespace fafnir::match
