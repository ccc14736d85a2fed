#include "bench/match/match_folder.h"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "engine/system/checksum.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

using Json = nlohmann::json;
using Path = system::Path;

constexpr std::size_t megabyte = 1 << 20;

/// Names the game that is being filed, so that what a kill leaves of it is known to be ours.
Path marker_path(const Path& folder) { return folder / ".filing"; }
Path games_path(const Path& folder) { return folder / "games.jsonl"; }
Path sgf_path(const Path& folder, int number) {
  return folder / fmt::format("{:04}.sgf", number + 1);
}

/// Leaves out a last line that its writer did not finish.
std::string read_whole_lines(const Path& folder) {
  if (!system::exists(games_path(folder))) return {};
  const std::string text = system::read_file(games_path(folder), 1024 * megabyte);
  const std::size_t last_line = text.find_last_of("\r\n") + 1;
  const bool is_whole = Json::accept(text.substr(last_line));
  return is_whole ? text : text.substr(0, last_line);
}

Records parse_records(const Path& folder, std::string_view text) {
  Records records;
  for (int line_number = 1; !text.empty(); ++line_number) {
    const std::string_view line = take_line(text);
    if (line.empty()) continue;
    try {
      const Record record = parse_record(line);
      records.emplace(record.number, record);
    } catch (const Refusal& refusal) {
      throw Refusal(fmt::format("{}, line {}: {}", quote(games_path(folder).string()), line_number,
                                refusal.what()));
    }
  }
  return records;
}

/// The number of the game that would have this file, or else -1.
int game_of_file(const std::string& name) {
  int number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number > 0 && sgf_path({}, number - 1) == name ? number - 1 : -1;
}

[[noreturn]] void refuse_to_overwrite(const Path& file) {
  throw Refusal(
      quote(file.string()) +
      " is no game of this match, and is in the way of one: move it, or give another --out");
}

void require_room(const Path& folder, const Records& records, int games) {
  for (const std::string& name : system::list_folder(folder)) {
    const int number = game_of_file(name);
    if (number >= 0 && number < games && !records.contains(number))
      refuse_to_overwrite(folder / name);
  }
}

/// Returns the path of the journal.
Path prepare(const Path& folder, const Manifest& manifest, int games) {
  if (system::exists(manifest_path(folder))) {
    combined(folder, read_manifest(folder), manifest);
    return games_path(folder);
  }
  if (system::exists(games_path(folder))) {
    throw Refusal(quote(folder.string()) + " holds games but no match.json");
  }
  require_room(folder, {}, games);
  system::make_folder(folder);
  system::replace_file(manifest_path(folder), to_text(manifest));
  return games_path(folder);
}

}  // namespace

Records read_records(const Path& folder) { return parse_records(folder, read_whole_lines(folder)); }

std::string read_sgf(const Path& folder, int number) {
  return system::read_file(sgf_path(folder, number), 16 * megabyte);
}

MatchFolder::MatchFolder(const Path& folder, const Manifest& manifest, int games)
    : folder_(folder), journal_(prepare(folder, manifest, games)) {
  const std::string lines = read_whole_lines(folder);
  records_ = parse_records(folder, lines);
  remove_unfinished_game();
  require_room(folder, records_, games);
  const Manifest stored = read_manifest(folder);
  if (const Manifest all = combined(folder, stored, manifest); all != stored) {
    system::replace_file(manifest_path(folder), to_text(all));
  }
  journal_.cut_to(lines.size());
  if (!lines.empty() && !lines.ends_with('\n')) journal_.append("\n");
}

void MatchFolder::remove_unfinished_game() {
  if (!system::exists(marker_path(folder_))) return;
  const std::string marker = system::read_file(marker_path(folder_), megabyte);
  const std::vector<std::string_view> words = split(marker);
  const int number = words.size() == 2 ? game_of_file(std::string(words[0])) : -1;
  const Path file = sgf_path(folder_, number);
  if (number >= 0 && !records_.contains(number) && system::checksum_of_file(file) == words[1]) {
    system::remove_file(file);
  }
  system::remove_file(marker_path(folder_));
}

void MatchFolder::add(const PlayedGame& game) {
  const Path file = sgf_path(folder_, game.record.number);
  if (system::exists(file)) refuse_to_overwrite(file);
  remove_unfinished_game();
  system::replace_file(marker_path(folder_),
                       file.filename().string() + ' ' + system::checksum(game.sgf));
  system::replace_file(file, game.sgf);
  journal_.append(to_line(game.record) + '\n');
  records_.emplace(game.record.number, game.record);
  system::remove_file(marker_path(folder_));
}

}  // namespace fafnir::match
