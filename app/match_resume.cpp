#include "app/match_resume.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/engine_options.h"
#include "engine/system/checksum.h"
#include "engine/system/files.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

using namespace match;

MatchConfig read_config(const CommandLine& line) {
  const Options options = read_options(line);
  MatchConfig config;
  config.commands = {line.words()[0], line.words()[1]};
  config.game = options.game;
  config.handicap = options.handicap;
  return match_config_options().read(line, config);
}

bool gives(const CommandLine& line, const std::string& option) {
  return line.has(option) || (option.ends_with("-nests") && line.has("nests"));
}

/// A stored term as the options that would give it, with their values.
std::map<std::string, std::string> options_for(const std::string& term, const Manifest& stored) {
  const auto text = [&](const std::string& pointer) {
    const auto value = stored.terms.flatten().value(pointer, nlohmann::json(""));
    return value.is_string() ? value.get<std::string>() : value.dump();
  };
  const bool has_dragons = !text("/nests/0").empty();
  if (term == "engines" || (term == "eggs" && !has_dragons)) return {};
  if (term == "eggs") return {{"eggs", text("/eggs/0") + ',' + text("/eggs/1")}};
  if (term == "nests")
    return {{"black-nests", text("/nests/0")}, {"white-nests", text("/nests/1")}};
  return {{term == "opening_moves" ? "opening-moves" : term, text('/' + term)}};
}

/// A folder of Hoard Go may have the treasures that `random:N` or `standard` gives in Treasure Go.
bool names_stored_treasures(const CommandLine& line, const Manifest& stored) try {
  GameSpec spec;
  spec.set_variant("treasure");
  line.with("size", [&](auto size) { spec.size = parse_size(size); });
  spec.set_treasures(line.value("treasures").value_or(""));
  return stored.terms["treasures"] == to_string(spec.layout().treasures);
} catch (const Refusal&) {
  return false;
}

/// Takes those of the folder's `terms` that the command does not give.
MatchConfig with_stored_terms(CommandLine line, const system::Path& folder, const Manifest& stored,
                              const std::set<std::string>& terms) {
  // Another game's layout would only be refused in words that hide the cause.
  if (const auto name = line.value("variant");
      name && stored.terms["variant"] != lower_case(*name)) {
    refuse_other_term(folder, "variant");
  }
  if (const auto size = line.value("size");
      size && stored.terms["size"] != to_string(parse_size(*size))) {
    refuse_other_term(folder, "size");
  }
  const std::string place = quote(manifest_path(folder).string());
  for (const std::string& term : terms) {
    for (const auto& [option, value] : options_for(term, stored)) {
      const bool is_taken =
          !gives(line, option) || (option == "treasures" && names_stored_treasures(line, stored));
      if (is_taken && !value.empty()) line.supply(option, value, place);
    }
  }
  return read_config(line);
}

ResolvedMatch in_named_folder(const CommandLine& line, const std::string& folder) {
  if (!system::exists(manifest_path(folder))) return {folder, read_config(line), {}};
  const Manifest stored = read_manifest(folder);
  std::set<std::string> all;
  for (const auto& [term, value] : stored.terms.items()) all.insert(term);
  return {folder, with_stored_terms(line, folder, stored, all), {}};
}

/// If the folder holds this command's match, whatever the defaults were when it began.
std::optional<ResolvedMatch> if_begun_in(const CommandLine& line, const std::string& folder) try {
  const Manifest stored = read_manifest(folder);
  const MatchConfig config = with_stored_terms(line, folder, stored, stored.defaults);
  return describe(config) == stored.terms ? std::optional(ResolvedMatch{folder, config, {}})
                                          : std::nullopt;
} catch (const Refusal&) {
  return std::nullopt;
}

ResolvedMatch in_default_folder(const CommandLine& line, const Shard& shard) {
  const MatchConfig config = read_config(line);
  const std::string part =
      shard.count == 1 ? "" : fmt::format("-{}of{}", shard.index + 1, shard.count);
  const std::string own = "match-" + system::checksum(describe(config).dump()).substr(8) + part;
  std::vector<ResolvedMatch> begun;
  for (const std::string& name : system::list_folder(".")) {
    if (!name.starts_with("match-") || name.size() != own.size() || !name.ends_with(part)) continue;
    const std::optional<ResolvedMatch> resolved = if_begun_in(line, name);
    if (resolved && describe(resolved->config) == describe(config)) return *resolved;
    if (resolved) begun.push_back(*resolved);
  }
  if (begun.size() > 1) {
    throw Refusal(
        fmt::format("both {} and {} may hold this match: name one, or a new folder, with --out",
                    quote(begun[0].folder.string()), quote(begun[1].folder.string())));
  }
  return begun.empty() ? ResolvedMatch{own, config, {}} : begun.front();
}

}  // namespace

OptionTable<MatchConfig> match_config_options() {
  return {"The match",
          {{{"opening-moves", "N", "random moves that a pair of games starts with; default 2"},
            [](auto& config, const auto& n) { config.opening_moves = int_option(n, 0, 50); }},
           {{"seed", "N", "chooses the openings; default 0"},
            [](auto& config, const auto& n) { config.seed = long_option(n, 0); }},
           {{"time", "MAIN[+PERIOD/STONES]", "each side's clock, in seconds"},
            [](auto& config, const auto& text) { config.time = parse_time_settings(text); }}}};
}

ResolvedMatch resolve_match(const CommandLine& line, const std::optional<std::string>& out,
                            const Shard& shard) {
  if (line.words().size() != 2) throw Refusal("give two GTP commands, each in quotes");
  ResolvedMatch resolved = out ? in_named_folder(line, *out) : in_default_folder(line, shard);
  for (const std::string term : Manifest::moving_defaults) {
    const auto is_given = [&](const auto& option) { return option.first.ends_with(term); };
    if (std::ranges::none_of(line.values(), is_given)) resolved.defaults.insert(term);
  }
  return resolved;
}

}  // namespace fafnir
