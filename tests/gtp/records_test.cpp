// What a loaded record does to the session, and what the session tells the player.

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

constexpr const char* treasure_record = "fafnir-readsgf (;SZ[9]KM[20]RU[AGA]XF[1]XV[treasure])";

std::string terms_in(Client& client) {
  const std::string variant = client.ask("fafnir-variant");
  const std::string rules = client.ask("fafnir-rules");
  return variant + ' ' + rules + ' ' + client.ask("get_komi");
}

TEST_CASE("a record's variant, komi and rules hold for its own game alone", "[records]") {
  Client client;
  client.ask(treasure_record);
  CHECK(terms_in(client) == "treasure aga 20");
  client.ask(GENERATE("fafnir-readsgf (;SZ[9];B[ce])", "clear_board", "boardsize 9"));
  CHECK(terms_in(client) == "go chinese 7.5");
  CHECK(client.ask("query_boardsize") == "9");
}

TEST_CASE("what the user chose outlasts a record", "[records]") {
  Client client("--variant balaur --size 13");
  client.ask_all("komi 3; fafnir-rules aga");
  client.ask("fafnir-readsgf (;SZ[7]KM[9]RU[NZ]XF[1]XV[go])");
  client.ask("clear_board");
  CHECK(terms_in(client) == "balaur aga 3");
  CHECK(client.ask("query_boardsize") == "13");
  client.ask(treasure_record);
  client.ask("fafnir-treasures E5");
  CHECK(terms_in(client) == "treasure japanese 3");
}

TEST_CASE("a record's warnings reach stderr and the state", "[records]") {
  Client client;
  client.ask("loadsgf " + case_path("cases/sgf/ko-forfeit.sgf"));
  CHECK(client.err.starts_with("Warning: move 9 stands"));
  CHECK(nlohmann::json::parse(client.ask("fafnir-state"))["warnings"].size() == 1);
  CHECK(nlohmann::json::parse(client.ask_all("clear_board; fafnir-state"))["warnings"].empty());
}

TEST_CASE("a layout of the user's own that is a forced win is told once", "[records]") {
  Client client("--variant hoard --treasures E15");
  client.ask_all("clear_board; clear_board");
  CHECK(client.err ==
        "Warning: this layout is a forced win: Black is first in the race to a treasure\n");
  CHECK_THAT(client.ask("fafnir-state"), mentions("forced win"));
  CHECK(Client("--variant hoard").err.empty());
  CHECK(Client("--variant hoard --size 13 --treasures D7").err.empty());
}

TEST_CASE("a saved game keeps a layout that is not the standard one", "[records][slow]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[13]XF[1]XV[hoard]XT[gd][dg][jg][gj])");
  CHECK(client.ask("fafnir-treasures") == "G10 D7 K7 G4");
}

TEST_CASE("with --sabaki a repetition is accepted, and a suicide is not", "[records]") {
  const std::string ko = "gogui-setup b A2 b B1 w B2 w C1; play w A1";
  Client strict("--size 9");
  strict.ask_all(ko);
  CHECK(strict.send("play b B1") == "? illegal move");
  Client client("--size 9 --sabaki");
  client.ask_all(ko + "; play b B1; play w A1; play b B1");
  CHECK(client.ask("captures b") == "2");
  CHECK_THAT(client.err, mentions("takes back the ko"));
  client.ask("gogui-setup b H9 b J8");
  CHECK(client.send("play w J9") == "? illegal move");
}

TEST_CASE("a game too long for the memory is refused, and changes nothing", "[records]") {
  Client client("--size 5 --memory 16");
  std::string moves;
  for (int i = 0; i < 600; ++i) moves += ";B[];W[]";
  CHECK(client.send("fafnir-readsgf (;SZ[9]" + moves + ")") == "? cannot load file");
  CHECK_THAT(client.err, mentions("more than 1000 moves needs a larger --memory"));
  for (int i = 0; i < 1000; ++i) client.ask("play b pass");
  CHECK_THAT(client.send("play b pass"), mentions("larger --memory"));
  CHECK(client.game().move_count() == 1000);
}

}  // namespace
}  // namespace fafnir::test
