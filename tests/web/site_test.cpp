#include "web/site.h"

#include <httplib.h>

#include <future>

#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

bool gets_its_board(const web::Site& site, int size) {
  httplib::Client client(site.url().substr(0, site.url().size() - 1));
  client.set_read_timeout(std::chrono::minutes(5));
  const std::string lines = std::to_string(size);
  const auto response =
      client.Post("/gtp", "boardsize " + lines + "\ngenmove b\nfafnir-state", "text/plain");
  return response && response->body.find(R"(\"width\":)" + lines) != std::string::npos;
}

TEST_CASE("pages that ask at once each get their own game", "[page][threads]") {
  web::Site site(options_from("--playouts 32 --threads 2"), "{}", 0);
  auto serving = std::async(std::launch::async, [&] { site.serve(); });
  // One alone first: ThreadSanitizer cannot see the guards on the statics of a prebuilt httplib.
  CHECK(gets_its_board(site, 4));

  std::vector<std::future<bool>> pages;
  for (int size = 5; size < 9; ++size) {
    pages.push_back(std::async(std::launch::async, gets_its_board, std::cref(site), size));
  }
  for (auto& page : pages) CHECK(page.get());
  site.stop();
  serving.get();
}

}  // namespace
}  // namespace fafnir::test
