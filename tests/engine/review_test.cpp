#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

TEST_CASE("a review finds the treasure that was allowed, and then missed", "[review]") {
  Client client("--variant treasure --size 9");
  client.ask("fafnir-readsgf (;SZ[9]AB[cd][cf][be]AW[gd][gf]PL[W];W[ia];B[aa];W[de])");
  const auto reviews = nlohmann::json::parse(client.ask("fafnir-review 9 400"));
  REQUIRE(reviews.size() == 3);
  CHECK(reviews[0]["fault"] == "allowed a treasure");
  CHECK(reviews[0]["best_line"][0] == "D5");
  CHECK(reviews[1]["fault"] == "missed a treasure");
  CHECK(reviews[1]["best_line"] == nlohmann::json::array({"D5"}));
  CHECK(reviews[2]["fault"].is_null());
  CHECK(reviews[2]["win_loss"] == 0);
  CHECK(client.game().move_count() == 3);
}

}  // namespace
}  // namespace fafnir::test
