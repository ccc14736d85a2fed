#include <nlohmann/json.hpp>

#include "rules/sgf/syntax.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

using nlohmann::json;

constexpr std::string_view load_annotated = "loadsgf " FAFNIR_TEST_DIR "/cases/sgf/annotated.sgf";

json state_now(Client& client) { return json::parse(client.ask("fafnir-state")); }

std::string without_line_ends(std::string text) {
  std::erase(text, '\n');
  return text;
}

std::string record_of(Client& client) { return without_line_ends(state_now(client)["sgf"]); }

TEST_CASE("a record is saved with all that it held, and nothing more", "[tree]") {
  Client client;
  client.ask(load_annotated);
  CHECK(record_of(client) == without_line_ends(read_case("cases/sgf/annotated.sgf")));
  CHECK_THAT(state_now(client)["sgf"], mentions("Root comment.\n\nSecond paragraph."));
  client.ask("gg-undo 9");
  CHECK(record_of(client) == without_line_ends(read_case("cases/sgf/annotated.sgf")));
}

TEST_CASE("a paragraph does not end the reply that prints it", "[tree]") {
  Client client;
  client.ask(load_annotated);
  const std::string printed = client.ask("printsgf");
  CHECK_THAT(printed, !mentions("\n\n"));
  CHECK(sgf::parse(printed).tree.games().size() == 2);
}

TEST_CASE("a move in the past starts a variation, or follows one", "[tree]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[9]RE[B+R];B[aa];W[bb]C[kept];B[cc])");
  client.ask_all("gg-undo 2; play w E5");
  CHECK(record_of(client) == "(;SZ[9]RE[B+R];B[aa](;W[bb]C[kept];B[cc])(;W[ee]))");
  CHECK(state_now(client)["tree"].dump() ==
        R"({"moves":["","Baa","Wbb","Bcc","Wee"],"node":4,"parents":[-1,0,1,2,1]})");
  client.ask_all("fafnir-goto 1; play w B8");
  CHECK(state_now(client)["comment"] == "kept");
  CHECK(state_now(client)["tree"]["parents"].size() == 5);
  CHECK(client.send("fafnir-goto 5") == "? the record has only 5 nodes");
}

TEST_CASE("a node of a later game can be gone to, and shows its marks", "[tree]") {
  Client client;
  client.ask(load_annotated);
  client.ask("fafnir-goto 5");
  CHECK(state_now(client)["marks"].dump() == R"([{"shape":"label","text":"A","vertices":["K16"]},)"
                                             R"({"shape":"triangle","vertices":["Q10"]}])");
  client.ask("fafnir-goto 17");
  CHECK(state_now(client)["width"] == 9);
  CHECK(state_now(client)["black"]["stones"] == json::array({"E5"}));
}

TEST_CASE("taking back removes moves and the result, but no move that others hang on", "[tree]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[9]RE[B+R];B[aa];W[bb];B[cc])");
  client.ask("fafnir-take_back 0");
  CHECK(record_of(client) == "(;SZ[9];B[aa];W[bb];B[cc])");
  client.ask_all("fafnir-goto 2; fafnir-take_back 1");
  CHECK(record_of(client) == "(;SZ[9];B[aa];W[bb];B[cc])");
  client.ask_all("fafnir-goto 3; fafnir-take_back 2");
  CHECK(record_of(client) == "(;SZ[9];B[aa])");
}

TEST_CASE("the players may overrule the engine on dead stones", "[tree]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[5]KM[0.5]RU[Japanese]AB[ba:be]AW[ca:ce]AB[ec]PL[B])");
  CHECK(client.send("fafnir-dead E3") == "? stones are marked only after two passes");
  client.ask_all("play b pass; play w pass");
  CHECK(client.send("fafnir-dead A1") == "? there is no stone on A1");
  client.ask("fafnir-dead E3");
  CHECK(state_now(client)["ending"]["score"] == "W+6.5");
  CHECK(state_now(client)["ending"]["white"]["prisoners"] == 1);
  client.ask("fafnir-dead");
  const json ending = state_now(client)["ending"];
  CHECK(ending["dead"].empty());
  CHECK(ending["white"]["points"] == 0);

  Client later;
  later.ask("fafnir-readsgf " + record_of(client));
  CHECK(state_now(later)["ending"]["dead"].empty());
  CHECK(state_now(later)["ending"]["score"] == ending["score"]);
}

TEST_CASE("a group that the next move decides is reported as unsettled", "[tree]") {
  Client client;
  client.ask("loadsgf " FAFNIR_TEST_DIR "/cases/sgf/unsettled.sgf");
  client.ask_all("play w pass; play b pass");
  const json unsettled = state_now(client)["ending"]["unsettled"];
  CHECK(std::ranges::count(unsettled, "E3") == 1);
  CHECK(std::ranges::count(unsettled, "E7") == 0);
}

TEST_CASE("the variant in gogui-twogtp's comment is suggested", "[tree]") {
  Client client;
  std::string coded;
  for (const char letter : read_case("cases/sgf/twogtp-treasure.sgf"))
    coded += letter == '\n' ? "%0a" : std::string(1, letter);
  const json found = json::parse(client.ask("fafnir-inspect " + coded));
  CHECK(found["names_variant"] == false);
  CHECK(found["suggestion"]["variant"] == "treasure");
  for (const std::string command : found["suggestion"]["commands"]) client.ask(command);
  client.ask("fafnir-readsgf " + coded);
  CHECK(state_now(client)["ending"]["treasure"] == "C5");
  CHECK_THAT(record_of(client), mentions("XV[treasure]"));
  CHECK(json::parse(client.ask("fafnir-inspect (;SZ[9])"))["suggestion"].is_null());
}

TEST_CASE("a player's name stays text, and a flag may fall", "[tree]") {
  Client client("--size 9");
  client.ask("fafnir-player w a];B[aa");
  client.ask("fafnir-resign b time");
  CHECK_THAT(record_of(client), mentions("PW[a\\];B[aa]") && mentions("RE[W+T]"));
}

TEST_CASE("two dragons cannot have one name", "[tree]") {
  Client client("--variant balaur --size 9");
  client.ask_all("play b C3; play w G7; fafnir-rename C3 Ash");
  CHECK_THAT(client.send("fafnir-rename G7 Ash"), mentions("? ") && mentions("Ash"));
}

TEST_CASE("a move that was only tried does not become the game by a take-back", "[tree]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[9];B[aa](;W[bb];B[cc])(;W[ee]))");
  client.ask("fafnir-take_back 2");
  CHECK(record_of(client) == "(;SZ[9];B[aa](;)(;W[ee]))");
  client.ask("fafnir-readsgf " + record_of(client));
  client.ask("play w A1");
  CHECK(record_of(client) == "(;SZ[9];B[aa](;W[ai])(;W[ee]))");
}

TEST_CASE("moves after a result are a variation, whatever the last node holds", "[tree]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[9]RE[B+R];B[cc];W[gg];AB[aa]C[Resigns])");
  client.ask_all("play b pass; play w pass");
  CHECK(record_of(client) ==
        "(;SZ[9]RE[B+R];B[cc](;W[gg];AB[aa]C[Resigns])(;W[gg];AB[aa];B[];W[]))");
}

TEST_CASE("an agreed count replaces the result that was declared", "[tree]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[9]RE[W+7.5];B[cg];W[gc];B[];W[])");
  client.ask("fafnir-dead G7");
  CHECK(state_now(client)["ending"]["declared"].get<std::string>().empty());
  CHECK_THAT(record_of(client), mentions("RE[B+73.5]"));
}

TEST_CASE("a file that is opened as a variant keeps its dialect, in all its games", "[tree]") {
  Client client("--variant treasure");
  client.ask("fafnir-readsgf (;SZ[9]HA[2]KM[6,5];W[ed])(;SZ[13];B[aa])");
  Client later;
  later.ask("fafnir-readsgf " + record_of(client));
  CHECK(state_now(later)["black"]["stones"].size() == 2);
  CHECK(state_now(later)["komi"] == 6.5);
  later.ask("fafnir-goto 3");
  CHECK(state_now(later)["treasures"].size() == 4);
}

TEST_CASE("an unescaped bracket in a further game loses none of them", "[tree]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[9])(;SZ[9]PB[Lee [9p]];B[dd])(;SZ[9];B[ff])");
  CHECK(record_of(client) == "(;SZ[9])(;SZ[9]PB[Lee [9p\\]];B[dd])(;SZ[9];B[ff])");
}

}  // namespace
}  // namespace fafnir::test
