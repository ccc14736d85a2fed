#include "engine/engine.h"
#include "engine/move_sampling.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

std::string opening_by(const std::string& arguments) {
  Engine engine(options_from("--size 9 --variant balaur " + arguments));
  std::string moves;
  for (int ply = 0; ply < 8; ++ply) {
    moves += to_string(*engine.make_move({engine.game().position().to_move()}));
  }
  return moves;
}

TEST_CASE("a level below the top plays alike on any machine", "[level]") {
  CHECK(opening_by("--level 4 --threads 8 --ponder") == opening_by("--level 4 --isa portable"));
  CHECK(opening_by("--level 4") != opening_by("--level 5"));
  CHECK(opening_by("--level 9 --playouts 50") == opening_by("--level 10 --playouts 50"));
  CHECK_THROWS_AS(options_from("--level 11"), Refusal);
}

TEST_CASE("a varied choice follows the visits, among the good moves only", "[level]") {
  const auto candidate = [](int x, int visits, float utility) {
    return Candidate{Point(x, 0), visits, utility, 0, utility, 0, 0, {}};
  };
  Report report;
  report.candidates = {candidate(0, 300, 0.6F), candidate(1, 100, 0.55F), candidate(2, 100, 0.4F),
                       candidate(3, 2, 0.9F)};
  Random random(1);
  std::array<int, 4> counts{};
  for (int i = 0; i < 1000; ++i) ++counts[sample_move(report, random).move.point().x()];
  CHECK(counts[1] == Approx(250).margin(50));
  CHECK(counts[0] + counts[1] == 1000);
  CHECK(opening_by("--playouts 300 --vary 8") != opening_by("--playouts 300"));
}

TEST_CASE("level 1 takes a treasure in one, and stops one", "[level]") {
  for (int seed = 0; seed < 10; ++seed) {
    Client client("--variant treasure --size 9 --level 1 --seed " + std::to_string(seed));
    client.ask("gogui-setup b B5 b C4 b C6 w G7");
    CHECK(client.ask("reg_genmove w") == "D5");
    CHECK(client.ask("reg_genmove b") == "D5");
  }
}

TEST_CASE("level 1 ends its games properly", "[level][slow]") {
  for (const Variant& variant : variants) {
    Engine engine(
        options_from("--size 9 --level 1 --no-resign --variant " + std::string(variant.name)));
    while (!engine.game().is_over() && engine.game().move_count() < 200) {
      engine.make_move({engine.game().position().to_move()});
    }
    CHECK(engine.game().is_over());
    if (engine.game().position().winner()) continue;
    const Count count = engine.session().scorer().final_score(engine.game()).count;
    const Bitboard territory = count.territory[black] | count.territory[white];
    CHECK((engine.game().position().empty() - territory).count() <= 4);
    CHECK(territory.count() >= 10);
  }
}

}  // namespace
}  // namespace fafnir::test
