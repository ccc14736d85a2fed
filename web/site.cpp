#include "web/site.h"

#include <fmt/format.h>
#include <httplib.h>

#include "engine/system/socket.h"
#include "gtp/line_reader.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "web/assets.h"
#include "web/exchange.h"

namespace fafnir::web {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t largest_request = gtp::longest_line;

enum Status { forbidden = 403, not_found = 404, length_required = 411, too_large = 413 };

const char* media_type(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

bool reject(httplib::Response& response, Status status, const std::string& cause) {
  response.status = status;
  response.set_content(cause + '\n', "text/plain; charset=utf-8");
  return true;
}

void send_asset(const httplib::Request& request, httplib::Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  for (const Asset& asset : assets()) {
    if (asset.name == name) return response.set_content(std::string(asset.text), media_type(name));
  }
  reject(response, not_found, "there is no such page");
}

int take_port(httplib::Server& http, int port) {
  http.set_socket_options(system::reuse_address);
  const int taken =
      port == 0 ? http.bind_to_any_port(loopback) : (http.bind_to_port(loopback, port) ? port : -1);
  if (taken > 0) return taken;
  throw Refusal(fmt::format("port {} {}: choose another with --port, or any free one with --port 0",
                            port, system::address_was_in_use() ? "is in use" : "cannot be opened"));
}

}  // namespace

Site::Site(const Options& options, std::string start, int port)
    : options_(options), start_(std::move(start)), http_(std::make_unique<httplib::Server>()) {
  port_ = take_port(*http_, port);
  // The unread body of a request that was turned away must not be taken for the next request.
  http_->set_keep_alive_max_count(1);
  http_->set_payload_max_length(largest_request);
  http_->set_tcp_nodelay(true);
  http_->set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  add_routes();
}

Site::~Site() = default;

std::string Site::url() const { return fmt::format("http://{}:{}/", loopback, port_); }

void Site::serve() {
  if (!http_->listen_after_bind()) throw std::runtime_error("lost the port of " + url());
}

void Site::stop() { http_->stop(); }

void Site::add_routes() {
  using Routing = httplib::Server::HandlerResponse;
  using httplib::Request;
  using httplib::Response;
  http_->set_pre_routing_handler([this](const Request& request, Response& response) {
    return turn_away(request, response) ? Routing::Handled : Routing::Unhandled;
  });
  http_->Post("/gtp", [this](const Request& request, Response& response) {
    answer_commands(request, response);
  });
  http_->Get("/start", [this](const Request& /*request*/, Response& response) {
    response.set_content(start_, "application/json");
  });
  // Bounded, because std::regex uses stack for each character that it matches.
  http_->Get("/[a-z_.]{0,40}", send_asset);
}

bool Site::is_ours(const std::string& host) const {
  constexpr int http_port = 80;
  const std::string name = lower_case(host);
  for (const char* ours : {loopback, "localhost"}) {
    if (name == fmt::format("{}:{}", ours, port_) || (name == ours && port_ == http_port)) {
      return true;
    }
  }
  return false;
}

/// Any site that the user visits can send requests to loopback, under its own name too.
bool Site::turn_away(const httplib::Request& request, httplib::Response& response) const {
  const std::string host = request.get_header_value("Host");
  if (!is_ours(host)) return reject(response, forbidden, "this board is only at " + url());
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return reject(response, forbidden, "this board answers only its own page");
  }
  // httplib's limit does not cover chunks, what a body inflates to, or one that just runs on.
  const auto length = to_number(request.get_header_value("Content-Length"));
  const bool takes_body = request.method != "GET" && request.method != "HEAD";
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (takes_body && !length)) {
    return reject(response, length_required, "send a plain body with its Content-Length");
  }
  if (length > largest_request) return reject(response, too_large, "a request may have 1 MB");
  return false;
}

void Site::answer_commands(const httplib::Request& request, httplib::Response& response) {
  response.set_chunked_content_provider(
      "application/x-ndjson",
      [this, commands = request.body](std::size_t /*offset*/, httplib::DataSink& sink) {
        const std::lock_guard lock(engine_mutex_);
        // With one seed for all engines, a low level would overlook alike at every move.
        ++options_.search.seed;
        exchange(options_, commands,
                 [&](std::string_view text) { return sink.write(text.data(), text.size()); });
        sink.done();
        return true;
      });
}

}  // namespace fafnir::web
