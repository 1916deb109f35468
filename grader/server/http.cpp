#include "server/http.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <chrono>
#include <cstdint>
#include <limits>
#include <list>
#include <optional>
#include <string_view>
#include <utility>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "intake/sources.h"
#include "io/log.h"

namespace grader {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::uint32_t kMaxHeaderBytes = 16 * kKiB;
/// A body up to this size is read before it is known who sends it.
constexpr std::uint64_t kSmallBody = 16 * kKiB;
constexpr int kMaxLargeBodies = 48;
constexpr std::size_t kMaxConnections = 800;
constexpr auto kHeaderTimeout = 10s;

std::chrono::seconds time_for_body(std::uint64_t bytes) {
  return 20s + 10s * static_cast<std::int64_t>(bytes / kMiB);
}

/// Counts one of something for as long as it lives.
class ScopedCount {
 public:
  explicit ScopedCount(int& count) : count_(++count) {}
  ScopedCount(const ScopedCount&) = delete;
  ~ScopedCount() { --count_; }

 private:
  int& count_;
};

struct Connection {
  beast::tcp_stream stream;
  beast::flat_buffer buffer{std::size_t{4} * kMaxHeaderBytes};
  /// When it began to wait for a request; unset while it has one.
  std::optional<std::chrono::steady_clock::time_point> idle_since;
};

template <typename Body>
awaitable<void> write_reply(Connection& connection, const Response& response, typename Body::value_type body,
                            bool keep_alive, bool head_only) {
  http::response<Body> reply(static_cast<http::status>(response.status), 11, std::move(body));
  reply.set(http::field::content_type, response.content_type);
  for (const auto& [name, value] : response.headers) reply.insert(name, value);
  reply.keep_alive(keep_alive);
  reply.prepare_payload();
  http::response_serializer<Body> serializer(reply);
  connection.stream.expires_after(time_for_body(reply.payload_size().value_or(0)));
  if (head_only) {
    co_await http::async_write_header(connection.stream, serializer, use_awaitable);
  } else {
    co_await http::async_write(connection.stream, serializer, use_awaitable);
  }
}

awaitable<void> send(Connection& connection, Response response, bool keep_alive, bool head_only) {
  if (response.file.empty()) {
    co_await write_reply<http::string_body>(connection, response, std::move(response.body), keep_alive,
                                            head_only);
    co_return;
  }
  http::file_body::value_type file;
  beast::error_code error;
  file.open(response.file.c_str(), beast::file_mode::scan, error);
  std::filesystem::remove(response.file);
  if (error) throw beast::system_error(error);
  co_await write_reply<http::file_body>(connection, response, std::move(file), keep_alive, head_only);
}

/// Closing with unread data would reset the connection, and the client might never see the reply.
awaitable<void> refuse_and_close(Connection& connection, Response response) {
  co_await send(connection, std::move(response), false, false);
  connection.stream.socket().shutdown(tcp::socket::shutdown_send);
  connection.stream.expires_after(2s);
  connection.buffer.clear();
  for (;;)
    co_await connection.stream.async_read_some(connection.buffer.prepare(kMaxHeaderBytes), use_awaitable);
}

awaitable<Response> call(const std::function<Response(const Request&)>& handler, const Request& request) {
  co_return handler(request);
}

awaitable<std::optional<Response>> ask_again(const Response& pending) {
  co_return pending.poll();
}

}  // namespace

/// Everything but the handlers runs on the one thread that calls `run`.
class HttpServer::Listener {
 public:
  Listener(const std::string& address, HttpHandlers handlers) : handlers_(std::move(handlers)) {
    const std::size_t colon = address.rfind(':');
    const std::optional<double> port = parse_number(address.substr(colon + 1));
    if (colon == std::string::npos || colon == 0 || !port || *port < 0 || *port > 65535)
      throw InputError("--listen needs HOST:PORT, such as 127.0.0.1:8420");
    try {
      const std::string host = replace_all(replace_all(address.substr(0, colon), "[", ""), "]", "");
      acceptor_ =
          tcp::acceptor(loop_, tcp::resolver(loop_)
                                   .resolve(host, address.substr(colon + 1), tcp::resolver::numeric_service)
                                   .begin()
                                   ->endpoint());
    } catch (const beast::system_error& error) {
      throw InputError(fmt::format("cannot listen on {}: {}", address, lower(error.code().message())));
    }
  }

  std::string url() const {
    const tcp::endpoint local = acceptor_.local_endpoint();
    const std::string host = local.address().to_string();
    return fmt::format("http://{}:{}", local.address().is_v6() ? "[" + host + "]" : host, local.port());
  }

  void run(const std::stop_token& stop) {
    asio::co_spawn(loop_, accept(), asio::detached);
    const std::stop_callback on_stop(stop, [this] { asio::post(loop_, [this] { wind_down(); }); });
    loop_.run();
  }

 private:
  void wind_down() {
    acceptor_.close();
    for (Connection& connection : connections_) {
      if (connection.idle_since) connection.stream.close();
    }
  }

  /// At the limit, the connection that has waited longest without a request makes way.
  bool make_room() {
    if (connections_.size() < kMaxConnections) return true;
    Connection* oldest = nullptr;
    for (Connection& each : connections_) {
      if (each.idle_since && (oldest == nullptr || each.idle_since < oldest->idle_since)) oldest = &each;
    }
    if (oldest == nullptr) return false;
    oldest->idle_since.reset();
    oldest->stream.close();
    return true;
  }

  awaitable<void> accept() {
    while (acceptor_.is_open()) {
      beast::error_code error;
      tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(use_awaitable, error));
      if (error && acceptor_.is_open()) {
        log_warning("accepting a connection: " + error.message());
        asio::steady_timer pause(loop_, 100ms);
        co_await pause.async_wait(use_awaitable);
      } else if (!error && make_room()) {
        socket.set_option(tcp::no_delay(true), error);
        const auto connection =
            connections_.insert(connections_.end(), Connection{beast::tcp_stream(std::move(socket))});
        // A timeout or a client that left ends the conversation with an exception, and that is all.
        asio::co_spawn(loop_, converse(*connection),
                       [this, connection](const std::exception_ptr&) { connections_.erase(connection); });
      }
    }
  }

  awaitable<void> converse(Connection& connection) {
    for (bool more = true; more && acceptor_.is_open();) more = co_await exchange(connection);
  }

  awaitable<Response> once_known(Response response) {
    const auto start = std::chrono::steady_clock::now();
    for (asio::steady_timer pause(loop_); response.poll;) {
      pause.expires_after(
          std::clamp<std::chrono::nanoseconds>((std::chrono::steady_clock::now() - start) / 10, 3ms, 100ms));
      co_await pause.async_wait(use_awaitable);
      std::optional<Response> known = co_await asio::co_spawn(readers_, ask_again(response), use_awaitable);
      if (known) response = std::move(*known);
    }
    co_return response;
  }

  /// Nothing if the reading went well. Throws if the client is not worth a reply.
  std::optional<Response> objection_to(const beast::error_code& error,
                                       std::uint64_t max_body_bytes = 0) const {
    if (!error) return std::nullopt;
    if (error == http::error::body_limit)
      return handlers_.refuse(413, fmt::format("the body is larger than {}; the limit for a submission is {}",
                                               format_size(static_cast<std::int64_t>(max_body_bytes)),
                                               format_size(kMaxSourceBytes)));
    if (error == http::error::header_limit)
      return handlers_.refuse(431, "the header is larger than the limit of " + format_size(kMaxHeaderBytes));
    const bool malformed = error.category() == make_error_code(http::error::bad_method).category();
    if (!malformed || error == http::error::end_of_stream) throw beast::system_error(error);
    return handlers_.refuse(400, "this is not valid HTTP: " + error.message());
  }

  asio::thread_pool& pool_for(const Request& request) {
    const Lane lane = handlers_.lane_of(request);
    if (lane == Lane::quick) return request.method == "GET" ? readers_ : writers_;
    return lane == Lane::sign_in ? sign_ins_ : bulk_;
  }

  /// One request and its reply. Returns whether another may follow.
  awaitable<bool> exchange(Connection& connection) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(kMaxHeaderBytes);
    parser.body_limit(std::numeric_limits<std::int64_t>::max());  // until the head says what it is for
    beast::error_code error;
    connection.idle_since = std::chrono::steady_clock::now();
    connection.stream.expires_after(kHeaderTimeout);
    co_await http::async_read_header(connection.stream, connection.buffer, parser,
                                     asio::redirect_error(use_awaitable, error));
    std::optional<Response> objection = objection_to(error);

    Request request{std::string(parser.get().method_string()), std::string(parser.get().target())};
    for (const auto& field : parser.get())
      request.headers[lower(std::string(field.name_string()))] = std::string(field.value());
    beast::error_code is_gone;
    const asio::ip::address peer = connection.stream.socket().remote_endpoint(is_gone).address();
    request.address = peer.to_string();
    request.is_from_this_machine = peer.is_loopback();
    const bool head_only = request.method == "HEAD";
    if (head_only) request.method = "GET";
    const auto max_body_bytes = static_cast<std::uint64_t>(handlers_.max_body_bytes(request));
    parser.body_limit(max_body_bytes);
    if (!objection && parser.content_length().value_or(0) > max_body_bytes)
      objection = objection_to(http::error::body_limit, max_body_bytes);
    std::optional<ScopedCount> large_body;
    if (!objection && (parser.chunked() || parser.content_length().value_or(0) > kSmallBody)) {
      connection.idle_since.reset();
      Response verdict = co_await asio::co_spawn(readers_, call(handlers_.admit, request), use_awaitable);
      if (verdict.status != 200) objection = std::move(verdict);
      if (!objection && large_bodies_ >= kMaxLargeBodies)
        objection = handlers_.refuse(429, "too many large uploads at once; try again");
      if (!objection) large_body.emplace(large_bodies_);
    }
    if (!objection && !parser.is_done()) {
      connection.stream.expires_after(time_for_body(parser.content_length().value_or(0)));
      if (lower(request.header("expect")) == "100-continue") {
        constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
        co_await asio::async_write(connection.stream, asio::buffer(kContinue), use_awaitable);
      }
      co_await http::async_read(connection.stream, connection.buffer, parser,
                                asio::redirect_error(use_awaitable, error));
      objection = objection_to(error, max_body_bytes);
    }
    if (objection) {
      co_await refuse_and_close(connection, std::move(*objection));
      co_return false;
    }

    connection.idle_since.reset();
    request.body = std::move(parser.get().body());
    request.received = std::chrono::steady_clock::now();
    Response response =
        co_await asio::co_spawn(pool_for(request), call(handlers_.handle, request), use_awaitable);
    if (response.poll) {
      request = {};
      large_body.reset();
      response = co_await once_known(std::move(response));
    }
    const bool more = parser.keep_alive() && acceptor_.is_open();
    co_await send(connection, std::move(response), more, head_only);
    co_return more;
  }

  HttpHandlers handlers_;
  asio::io_context loop_{1};
  tcp::acceptor acceptor_{loop_};
  std::list<Connection> connections_;
  int large_bodies_ = 0;
  asio::thread_pool readers_{4};
  asio::thread_pool writers_{4};
  asio::thread_pool sign_ins_{4};
  asio::thread_pool bulk_{4};
};

HttpServer::HttpServer(const std::string& address, HttpHandlers handlers)
    : listener_(std::make_unique<Listener>(address, std::move(handlers))) {}
HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  return listener_->url();
}

void HttpServer::run(const std::stop_token& stop) {
  listener_->run(stop);
}

}  // namespace grader
