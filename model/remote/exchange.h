#pragma once

#include "model/remote/curl.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace h5loupe::remote
{

/// What tells one state of a server's file from another.
struct Version {
    std::uint64_t size = 0;
    std::string tag;
    std::string modified;

    /// A server need not repeat a header in each answer.
    bool agreesWith(const Version& other) const;
};

struct Answer {
    enum class Kind : std::uint8_t {
        Bytes,
        Redirect,
        /// It may go better in a while.
        Passing,
        /// Nothing came for a long time.
        Silence,
        NoConnection,
        Denied,
        Fault,
    };

    Kind kind = Kind::Fault;
    /// A clause; for a redirect, the URL.
    std::string text;
    Version version;
    std::chrono::seconds retryAfter{};
};

/// One range request and its answer. It follows no redirect, so that credentials are chosen anew for each host.
class Exchange
{
public:
    struct Request {
        std::string url;
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        /// Empty for none.
        std::string bearerToken;
    };

    /// It starts at once. Both handles must outlive it.
    Exchange(CURLM* transfers, CURLSH* cookies, Request request);
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;
    ~Exchange();

    CURL* handle() const { return m_handle; }
    std::vector<std::uint8_t>& body() { return m_body; }
    /// Once libcurl has finished with it.
    Answer judge(CURLcode result) const;

private:
    static std::size_t receive(char* bytes, std::size_t one, std::size_t count, void* exchange);
    long status() const;
    std::string header(const char* name) const;
    Answer judgeTransport(CURLcode result) const;
    Answer judgeRange() const;

    CURLM* m_transfers;
    CURL* m_handle;
    Request m_request;
    std::vector<std::uint8_t> m_body;
    bool m_wasTooLong = false;
    std::array<char, CURL_ERROR_SIZE> m_error{};
};

struct Origin {
    std::string scheme;
    std::string host;
    std::string port;

    bool operator==(const Origin&) const = default;
};

/// Nothing for a malformed URL.
std::optional<Origin> originOf(const std::string& url);

} // namespace h5loupe::remote
