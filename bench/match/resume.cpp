#include "bench/match/resume.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/options.h"
#include "engine/system/checksum.h"
#include "engine/system/files.h"
#include "rules/notation.h"
#include "rules/text.h"

namespace fafnir::match {
namespace {

Terms read_terms(const CommandLine& line) {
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
Terms with_stored_terms(CommandLine line, const std::filesystem::path& folder,
                        const Manifest& stored, const std::set<std::string>& terms) {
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
  return read_terms(line);
}

Venue named_venue(const CommandLine& line, const std::string& folder) {
  if (!system::exists(manifest_path(folder))) return {folder, read_terms(line), {}};
  const Manifest stored = read_manifest(folder);
  std::set<std::string> all;
  for (const auto& [term, value] : stored.terms.items()) all.insert(term);
  return {folder, with_stored_terms(line, folder, stored, all), {}};
}

/// If the folder holds this command's match, whatever the defaults were when it began.
std::optional<Venue> venue_in(const CommandLine& line, const std::string& folder) try {
  const Manifest stored = read_manifest(folder);
  const Terms terms = with_stored_terms(line, folder, stored, stored.defaults);
  return describe(terms) == stored.terms ? std::optional(Venue{folder, terms, {}}) : std::nullopt;
} catch (const Refusal&) {
  return std::nullopt;
}

Venue unnamed_venue(const CommandLine& line, const Shard& shard) {
  const Terms terms = read_terms(line);
  const std::string part =
      shard.count == 1 ? "" : fmt::format("-{}of{}", shard.index + 1, shard.count);
  const std::string own = "match-" + system::checksum(describe(terms).dump()).substr(8) + part;
  std::vector<Venue> begun;
  for (const std::string& name : system::list_folder(".")) {
    if (!name.starts_with("match-") || name.size() != own.size() || !name.ends_with(part)) continue;
    const std::optional<Venue> venue = venue_in(line, name);
    if (venue && describe(venue->terms) == describe(terms)) return *venue;
    if (venue) begun.push_back(*venue);
  }
  if (begun.size() > 1) {
    throw Refusal(
        fmt::format("both {} and {} may hold this match: name one, or a new folder, with --out",
                    quote(begun[0].folder.string()), quote(begun[1].folder.string())));
  }
  return begun.empty() ? Venue{own, terms, {}} : begun.front();
}

}  // namespace

Venue find_venue(const CommandLine& line, const Shard& shard) {
  if (line.words().size() != 2) throw Refusal("give two GTP commands, each in quotes");
  const std::optional<std::string> out = line.value("out");
  Venue venue = out ? named_venue(line, *out) : unnamed_venue(line, shard);
  for (const std::string term : Manifest::moving_defaults) {
    const auto is_given = [&](const auto& option) { return option.first.ends_with(term); };
    if (std::ranges::none_of(line.values(), is_given)) venue.defaults.insert(term);
  }
  return venue;
}

}  // namespace fafnir::match
