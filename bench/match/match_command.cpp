#include "bench/match/match_command.h"

#include <fmt/core.h>

#include <limits>

#include "bench/match/runner.h"
#include "bench/match/summary.h"
#include "engine/options.h"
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

std::optional<Sprt> read_sprt(const CommandLine& line) {
  std::optional<Sprt> sprt;
  line.with("sprt", [&](std::string_view text) {
    constexpr double most = 1000;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) throw Refusal("write two Elo differences, as in 0,30");
    const auto [low, high] = std::pair(text.substr(0, comma), text.substr(comma + 1));
    sprt = Sprt{{parse_number(low, "Elo", -most, most), parse_number(high, "Elo", -most, most)}};
    if (sprt->elo.low >= sprt->elo.high) throw Refusal("the lower difference comes first");
  });
  return sprt;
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

std::string summary(const CommandLine& line, const Records& records) {
  return (line.has("json") ? summary_as_json : summary_as_text)(records, read_sprt(line));
}

/// So that a match which is run again finds its own games, and no other's.
std::string default_folder(const std::string& terms, const Plan& plan) {
  std::uint32_t hash = 2166136261;
  for (const unsigned char byte : terms) hash = (hash ^ byte) * 16777619;
  const std::string name = fmt::format("match-{:08x}", hash);
  return plan.shard.count == 1
             ? name
             : fmt::format("{}-{}of{}", name, plan.shard.index + 1, plan.shard.count);
}

}  // namespace

std::vector<OptionHelp> merge_options() {
  return {{"out", "FOLDER", "where the games go"},
          {"sprt", "LOW,HIGH", "test which of two Elo differences holds"},
          {"json", "", "print the summary as one JSON object"}};
}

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

void run_match(const CommandLine& line, const Print& print) {
  const Terms terms = read_terms(line);
  const Plan plan = read_plan(line);
  try_engines(terms, plan);
  const std::string described = terms_as_text(terms);
  const std::string folder = line.value("out").value_or(default_folder(described, plan));
  Archive archive(folder, described);

  system::write_stderr(fmt::format("The games go to {}.\n", quote(folder)));
  const bool redraws = system::stderr_is_terminal();
  play_match(terms, plan, archive, [&](const std::string& bar) {
    system::write_stderr(redraws ? "\r\033[K" + bar : bar + '\n');
  });
  if (redraws) system::write_stderr("\n");
  print(summary(line, archive.records()));
}

void merge_matches(const CommandLine& line, const Print& print) {
  if (line.words().empty()) throw Refusal("give the folders of a match");
  Results all{read_results(line.words().front()).terms, {}};
  std::map<int, std::string> sources;
  for (const std::string& folder : line.words()) {
    Results part = read_results(folder);
    require_same_terms(folder, part.terms, all.terms);
    for (const auto& [number, record] : part.records) sources.emplace(number, folder);
    all.records.merge(part.records);
  }
  read_sprt(line);  // Refuses a wrong value before anything is written.
  if (const auto out = line.value("out")) {
    Archive archive(*out, all.terms);
    for (const auto& [number, record] : all.records) {
      if (!archive.records().contains(number))
        archive.add({record, read_sgf(sources[number], number)});
    }
    all.records = archive.records();
  }
  print(summary(line, all.records));
}

}  // namespace fafnir::match
