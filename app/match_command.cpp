#include <fmt/format.h>

#include "app/engine_options.h"
#include "app/match_output.h"
#include "app/match_resume.h"
#include "app/subcommands.h"
#include "bench/match/runner.h"
#include "engine/system/cores.h"
#include "engine/system/subprocess.h"
#include "engine/system/system.h"

namespace fafnir {
namespace {

OptionTable<match::Plan> plan_table() {
  return {"This run",
          {{{"games", "N", "default 100"},
            [](auto& plan, const auto& n) { plan.games = int_option(n, 1, 1'000'000); }},
           {{"concurrency", "N", "games at once; default: one for each core"},
            [](auto& plan, const auto& n) { plan.concurrency = int_option(n, 1, 256); }},
           {{"timeout", "S", "the wait for a reply that no clock limits; default 60"},
            [](auto& plan, const auto& s) { plan.timeout = number_option(s, 0.01, 1e6); }},
           {{"shard", "K/N", "play only part K of N"},
            [](auto& plan, const auto& text) { plan.shard = Shard::parse(text); }}}};
}

match::Plan read_plan(const CommandLine& line, const MatchOutput& output) {
  match::Plan plan;
  plan.concurrency = system::core_count();
  plan.sprt = output.sprt;
  plan = plan_table().read(line, plan);
  if (plan.sprt && plan.shard.count > 1)
    throw Refusal("--sprt needs all shards: give it to the merge");
  return plan;
}

std::string opening_words(const ResolvedMatch& match, int stored, bool knows_engines) {
  std::string text =
      fmt::format("The games go to {}: {} taken up, at komi {}.\n", quote(match.folder.string()),
                  counted(stored, "stored game"), match.config.game.komi(match.config.handicap));
  if (stored > 0 && !knows_engines) {
    text += "The folder does not say what its engines were made of, so they cannot be checked.\n";
  }
  return text;
}

/// Progress goes to stderr, and the summary to stdout.
void run_match(const CommandLine& line) {
  const MatchOutput output = MatchOutput::options().read(line);
  const match::Plan plan = read_plan(line, output);
  const ResolvedMatch resolved = resolve_match(line, output.folder, plan.shard);
  const auto& [path, config, defaults] = resolved;
  system::take_children_along();
  const match::Manifest manifest{
      describe(config), defaults, try_engines(config, plan), {plan.shard.name()}};
  const bool knows_engines =
      !system::exists(match::manifest_path(path)) || match::read_manifest(path).knows_engines();
  match::MatchFolder folder(path, manifest, plan.games);

  system::write_stderr(
      opening_words(resolved, static_cast<int>(folder.records().size()), knows_engines));
  const bool redraws = system::stderr_is_terminal();
  play_match(config, plan, folder, [&](const std::string& bar) {
    system::write_stderr(redraws ? "\r\033[K" + bar : bar + '\n');
  });
  if (redraws) system::write_stderr("\n");
  output.print_summary(folder.records());
}

}  // namespace

Subcommand match_command() {
  return {"match",
          "match ENGINE ENGINE",
          "referee games between two GTP commands",
          2,
          {plan_table().group(), match_config_options().group(), MatchOutput::options().group(),
           game_options().group()},
          run_match};
}

}  // namespace fafnir
