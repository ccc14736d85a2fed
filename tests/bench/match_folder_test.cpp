#include "bench/match/match_folder.h"

#include "bench/match/gathering.h"
#include "bench/match/opening.h"
#include "bench/match/runner.h"
#include "engine/system/files.h"
#include "rules/sgf/sgf.h"
#include "tests/support/catch.h"
#include "tests/support/matches.h"

namespace fafnir::test {
namespace {

using namespace match;

Manifest manifest_with(std::string_view arguments) { return {describe(terms_with(arguments))}; }

TEST_CASE("a journal cut at any byte keeps its whole games and takes more", "[match]") {
  const Manifest manifest = manifest_with("--size 9");
  const Records records = records_from("12=");
  const std::string first = to_line(records.at(0));
  const std::string lines = first + '\n' + to_line(records.at(1)) + '\n';
  for (std::size_t bytes = 0; bytes <= lines.size(); ++bytes) {
    const TemporaryFolder folder;
    folder.write("match.json", to_text(manifest));
    folder.write("games.jsonl", lines.substr(0, bytes));
    MatchFolder(folder.path(""), manifest, 3).add({records.at(2), "(;)"});
    const Score score = score_of(read_records(folder.path("")));
    REQUIRE(score.wins == static_cast<int>(bytes >= first.size()));
    REQUIRE(score.losses == static_cast<int>(bytes >= lines.size() - 1));
    REQUIRE(score.draws == 1);
  }
}

TEST_CASE("a journal keeps its games whatever ends its lines", "[match]") {
  const std::string end = GENERATE("\r", "\r\n");
  const Records records = records_from("12");
  const TemporaryFolder folder;
  const Manifest manifest = manifest_with("--size 9");
  folder.write("match.json", to_text(manifest));
  folder.write("games.jsonl", to_line(records.at(0)) + end + to_line(records.at(1)) + end);
  CHECK(MatchFolder(folder.path(""), manifest, 3).records().size() == 2);
  CHECK(read_records(folder.path("")).size() == 2);
}

TEST_CASE("a folder in use, of another match or with a broken line is refused", "[match]") {
  const TemporaryFolder folder;
  const Manifest manifest = manifest_with("--size 9");
  const auto refusal_of = [&](const Manifest& wanted) {
    try {
      const MatchFolder match_folder(folder.path(""), wanted, 3);
    } catch (const Refusal& refusal) {
      return std::string(refusal.what());
    }
    return std::string();
  };
  {
    const MatchFolder held(folder.path(""), manifest, 3);
    CHECK(refusal_of(manifest).ends_with("another process is writing it"));
  }
  CHECK(refusal_of(manifest).empty());
  CHECK(refusal_of(manifest_with("--size 9 --komi 1")).find("'komi' differs") != std::string::npos);
  folder.write("games.jsonl", "\n{\"game\":0}\nhalf");
  CHECK(refusal_of(manifest).find("line 2") != std::string::npos);
  CHECK(system::read_file(folder.path("games.jsonl"), 100).ends_with("half"));
}

TEST_CASE("a folder with impossible contents is refused", "[match]") {
  const TemporaryFolder folder;
  folder.write("match.json", R"({"version":1})");
  CHECK_THROWS_WITH(read_manifest(folder.path("")), mentions("lacks 'eggs'"));

  std::string config = to_text(manifest_with("--size 9"));
  config.insert(1, R"("deep":)" + std::string(300'000, '[') + std::string(300'000, ']') + ",");
  folder.write("match.json", config);
  CHECK(read_manifest(folder.path("")) == manifest_with("--size 9"));

  Record record{0, 0, "B+R", "resignation", ""};
  record.efforts[0].seconds = -5;
  CHECK_THROWS_WITH(parse_record(to_line(record)), mentions("seconds"));
  record.ending = "tea";
  CHECK_THROWS_WITH(parse_record(to_line(record)), mentions("unknown ending 'tea'"));
}

TEST_CASE("games played side by side are each filed once", "[match][threads]") {
  MatchConfig config = terms_with("--size 9");
  config.commands.fill(R"(while read -r line; do printf '= resign\n\n'; done)");
  Plan plan;
  plan.games = 40;
  plan.concurrency = 4;
  const TemporaryFolder folder;
  MatchFolder match_folder(folder.path(""), {describe(config)}, plan.games);
  int bars = 0;
  play_match(config, plan, match_folder, [&](const std::string& /*bar*/) { ++bars; });
  const Score score = score_of(read_records(folder.path("")));
  CHECK(score.wins == 20);
  CHECK(score.losses == 20);
  CHECK(bars == 41);
}

TEST_CASE("a match saved in any format opens whole", "[match]") {
  const std::string folder = case_path(GENERATE("formats/match-v1", "formats/match-v2"));
  const Records records = read_records(folder);
  const Manifest manifest = read_manifest(folder);
  CHECK(manifest.knows_engines() == folder.ends_with('2'));
  MatchConfig config = terms_with("--size 9 --variant hoard --komi 6.5");
  config.commands = {"build/fafnir --level 5", "build/fafnir --level 1"};
  CHECK(manifest.terms == describe(config));
  const std::string lines = system::read_file(folder + "/games.jsonl", 1 << 20);
  for (const auto& [number, record] : records) {
    CHECK(lines.find(to_line(record) + '\n') != std::string::npos);
    const Game saved = sgf::read(read_sgf(folder, number), {}, config.opening_moves + 1).game;
    CHECK(sgf::write(saved) == sgf::write(opening_of(config, number)));
  }
  CHECK(records.size() == 2);
}

TEST_CASE("a file that the match did not make is never written over", "[match]") {
  const TemporaryFolder folder;
  const Manifest manifest = manifest_with("--size 9");
  const std::string mine = folder.write("0002.sgf", "mine");
  CHECK_THROWS_WITH(MatchFolder(folder.path(""), manifest, 2),
                    mentions("0002.sgf' is no game of this"));
  CHECK(system::list_folder(folder.path("")).size() == 1);
  MatchFolder(folder.path(""), manifest, 1).add({records_from("1").at(0), "(;)"});
  CHECK_THROWS_WITH(MatchFolder(folder.path(""), manifest, 2), mentions("0002.sgf"));
  CHECK_THROWS(MatchFolder(folder.path(""), manifest, 1).add({records_from("11").at(1), "(;)"}));
  CHECK(system::read_file(mine, 100) == "mine");
}

TEST_CASE("a merge refuses independent runs, and says what is missing", "[match]") {
  const TemporaryFolder folder;
  const auto play = [&](const std::string& name, const std::string& shard,
                        std::string_view results) {
    Manifest manifest = manifest_with("--size 9");
    manifest.shards = {shard};
    MatchFolder match_folder(folder.path(name), manifest, 6);
    for (const auto& [number, record] : records_from(results)) match_folder.add({record, name});
    return folder.path(name);
  };
  const std::string first = play("a", "1/3", "12");
  const std::string second = play("b", "2/3", "  11");
  const std::string third = play("c", "3/3", "    21");
  CHECK(what_is_missing(gather({first, second})) == "Missing shards: 3/3.\n");
  CHECK(what_is_missing(gather({first, third})) ==
        "Missing shards: 2/3.\nMissing games: 3 to 4.\n");
  CHECK(what_is_missing(gather({first, second, third, first})).empty());
  CHECK_THROWS_WITH(gather({first, play("d", "1/1", "22")}), mentions("independent runs"));
}

}  // namespace
}  // namespace fafnir::test
