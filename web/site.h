#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "engine/options.h"

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

namespace fafnir::web {

/// The HTTP side of the browser board. It keeps no game: the page sends its own each time.
class Site {
 public:
  /// Takes the port on loopback, or with 0 a free one; refuses one that is in use. `start` is the
  /// JSON from which a page takes its first game.
  Site(const Options& options, std::string start, int port);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site();

  std::string url() const;
  /// Returns when another thread calls `stop`.
  void serve();
  void stop();

 private:
  void add_routes();
  bool is_ours(const std::string& host) const;
  bool turn_away(const httplib::Request& request, httplib::Response& response) const;
  void answer_commands(const httplib::Request& request, httplib::Response& response);

  Options options_;
  std::string start_;
  int port_;
  /// One engine at a time, so that --memory and --threads hold for the whole process.
  std::mutex engine_mutex_;
  std::unique_ptr<httplib::Server> http_;
};

}  // namespace fafnir::web
