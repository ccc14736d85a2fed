#include "bench/match/archive.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "gtp/json_text.h"
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir::match {
namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;

constexpr std::size_t megabyte = 1 << 20;

Path terms_path(const Path& folder) { return folder / "match.json"; }
Path games_path(const Path& folder) { return folder / "games.jsonl"; }
Path sgf_path(const Path& folder, int number) {
  return folder / fmt::format("{:04}.sgf", number + 1);
}

/// Comparing values recurses, so what lies deeper than any term is dropped.
bool is_shallow(int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth <= 2; }

std::string read_terms(const Path& folder) {
  const Path path = terms_path(folder);
  std::string text = system::read_file(path, megabyte);
  const Json terms = Json::parse(text, is_shallow, false);
  if (!terms.is_object() || !terms.contains("version")) {
    throw Refusal(quote(path.string()) + " does not describe a match");
  }
  const Json& version = terms["version"];
  require_version(version.is_primitive() ? version.dump() : version.type_name(),
                  quote(path.string()) + ": the version", format_version);
  const Json every_term = describe({});
  for (const auto& [name, value] : every_term.items()) {
    if (!terms.contains(name)) throw Refusal(quote(path.string()) + " lacks " + quote(name));
  }
  return text;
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

/// Returns the path of the journal.
Path prepare(const Path& folder, const std::string& terms) {
  if (system::exists(terms_path(folder))) {
    require_same_terms(folder, read_terms(folder), terms);
  } else if (system::exists(games_path(folder)) || system::exists(sgf_path(folder, 0))) {
    throw Refusal(quote(folder.string()) + " holds games but no match.json");
  } else {
    system::make_folder(folder);
    system::replace_file(terms_path(folder), terms);
  }
  return games_path(folder);
}

}  // namespace

Results read_results(const Path& folder) {
  return {read_terms(folder), parse_records(folder, read_whole_lines(folder))};
}

bool holds_match(const Path& folder, const Terms& terms) {
  return system::exists(terms_path(folder)) &&
         Json::parse(read_terms(folder), is_shallow) == Json::parse(terms_as_text(terms));
}

std::string read_sgf(const Path& folder, int number) {
  return system::read_file(sgf_path(folder, number), 16 * megabyte);
}

std::string terms_as_text(const Terms& terms) { return json_text(describe(terms), 2) + '\n'; }

void require_same_terms(const Path& folder, const std::string& found, const std::string& wanted) {
  const Json found_terms = Json::parse(found, is_shallow);
  const Json wanted_terms = Json::parse(wanted, is_shallow);
  for (const auto& [name, value] : wanted_terms.items()) {
    if (found_terms.contains(name) && found_terms[name] == value) continue;
    throw Refusal(fmt::format("{} holds another match: {} differs in its match.json",
                              quote(folder.string()), quote(name)));
  }
}

Archive::Archive(const Path& folder, const std::string& terms)
    : folder_(folder), journal_(prepare(folder, terms)) {
  const std::string lines = read_whole_lines(folder);
  records_ = parse_records(folder, lines);
  journal_.cut_to(lines.size());
  if (!lines.empty() && !lines.ends_with('\n')) journal_.append("\n");
}

void Archive::add(const PlayedGame& game) {
  system::replace_file(sgf_path(folder_, game.record.number), game.sgf);
  journal_.append(to_line(game.record) + '\n');
  records_.emplace(game.record.number, game.record);
}

}  // namespace fafnir::match
