#include "bench/match/gathering.h"

#include <fmt/ranges.h>

#include "engine/shard.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

constexpr std::size_t most_named = 8;

void add_games(Gathering& all, const std::string& folder) {
  for (const auto& [number, record] : read_records(folder)) {
    const auto [known, is_new] = all.records.emplace(number, record);
    const std::string& source = all.sources.emplace(number, folder).first->second;
    if (is_new || to_line(known->second) == to_line(record) ||
        read_sgf(source, number) == read_sgf(folder, number)) {
      continue;
    }
    throw Refusal(fmt::format(
        "{} and {} are independent runs, each with its own game {}: merge each alone, and "
        "spread a match with --shard",
        quote(source), quote(folder), number + 1));
  }
}

std::vector<std::string> missing_shards(const std::set<std::string>& held) {
  std::vector<std::string> missing;
  std::set<int> counts;
  for (const std::string& name : held) counts.insert(Shard::parse(name).count);
  for (const int count : counts) {
    const std::size_t before = missing.size();
    for (Shard shard{0, count}; shard.index < count; ++shard.index) {
      if (!held.contains(shard.name())) missing.push_back(shard.name());
    }
    if (missing.size() == before) return {};
  }
  return missing;
}

std::string missing_line(std::string_view what, std::vector<std::string> names) {
  if (names.empty()) return {};
  if (names.size() > most_named) {
    names.resize(most_named);
    names.emplace_back("and more");
  }
  return fmt::format("Missing {}: {}.\n", what, fmt::join(names, ", "));
}

}  // namespace

Gathering gather(const std::vector<std::string>& folders) {
  Gathering all{read_manifest(folders.front()), {}, {}};
  for (const std::string& folder : folders) {
    all.manifest = combined(folder, all.manifest, read_manifest(folder));
    add_games(all, folder);
  }
  return all;
}

void copy_games(const Gathering& gathering, const system::Path& folder) {
  const Records& records = gathering.records;
  MatchFolder match_folder(folder, gathering.manifest,
                           records.empty() ? 0 : records.rbegin()->first + 1);
  for (const auto& [number, record] : records) {
    if (match_folder.records().contains(number)) continue;
    match_folder.add({record, read_sgf(gathering.sources.at(number), number)});
  }
}

std::string what_is_missing(const Gathering& gathering) {
  std::vector<std::string> gaps;
  int next = 0;
  for (const auto& [number, record] : gathering.records) {
    if (number == next + 1) gaps.push_back(std::to_string(number));
    if (number > next + 1) gaps.push_back(fmt::format("{} to {}", next + 1, number));
    next = number + 1;
  }
  return missing_line("shards", missing_shards(gathering.manifest.shards)) +
         missing_line("games", gaps);
}

}  // namespace fafnir::match
