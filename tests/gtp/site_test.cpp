#include "gtp/web/site.h"

#include <httplib.h>

#include <future>

#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

TEST_CASE("pages that ask at once each get their own game", "[page][threads]") {
  web::Site site(options_from("--playouts 32 --threads 2"), "{}", 0);
  std::string origin = site.url();
  origin.pop_back();
  auto serving = std::async(std::launch::async, [&] { site.serve(); });

  std::vector<std::future<std::string>> replies;
  for (int size = 5; size < 9; ++size) {
    replies.push_back(std::async(std::launch::async, [&origin, size] {
      httplib::Client client(origin);
      client.set_read_timeout(std::chrono::minutes(5));
      const std::string commands =
          "boardsize " + std::to_string(size) + "\ngenmove b\nfafnir-state";
      const auto response = client.Post("/gtp", commands, "text/plain");
      return response ? response->body : "no reply";
    }));
  }
  for (int size = 5; size < 9; ++size) {
    CHECK_THAT(replies[size - 5].get(), mentions(R"(\"width\":)" + std::to_string(size)));
  }
  site.stop();
  serving.get();
}

}  // namespace
}  // namespace fafnir::test
