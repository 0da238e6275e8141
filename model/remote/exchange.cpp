#include "model/remote/exchange.h"

#include "model/base/text.h"
#include "model/source/url.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>

namespace h5loupe::remote
{
namespace
{

constexpr long connectSeconds = 20;
constexpr long silentSeconds = 30;
constexpr long slowestBytesPerSecond = 30;
/// Room for the text of a redirect or an error, which keeps the connection usable.
constexpr std::uint64_t longestErrorPage = std::uint64_t{64} << 10;

/// Takes `before` and then a number off the text.
std::optional<std::uint64_t> takeNumber(std::string_view& text, std::string_view before)
{
    std::uint64_t number = 0;
    if (!text.starts_with(before))
        return std::nullopt;
    const auto [end, error] = std::from_chars(text.data() + before.size(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc() ? std::optional(number) : std::nullopt;
}

std::string statusClause(long status)
{
    const std::string_view hint =
        status == 401 || status == 403
            ? " (access denied); give credentials in ~/.netrc, or a bearer token in H5LOUPE_TOKEN"
        : status == 404 || status == 410 ? " (no such file)"
        : status == 429                  ? " (too many requests)"
                                         : "";
    return fmt::format("the server answered {}{}", status, hint);
}

/// Null leaves the choice to libcurl. The one in our archives was built for no particular system, and names a file that
/// none has.
const char* certificatesToTrust(CURL* handle)
{
    if (const char* named = std::getenv("CURL_CA_BUNDLE"); named && *named != '\0')
        return named;
    const char* builtIn = nullptr;
    curl().easyGetinfo(handle, CURLINFO_CAINFO, &builtIn);
    // Red Hat's, Debian's and SUSE's.
    for (const char* list : {builtIn, "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-certificates.crt",
                             "/etc/ssl/ca-bundle.pem"}) {
        if (std::error_code ignored; list && std::filesystem::exists(list, ignored))
            return list == builtIn ? nullptr : list;
    }
    return nullptr;
}

} // namespace

bool Version::agreesWith(const Version& other) const
{
    const auto agree = [](const std::string& one, const std::string& another) {
        return one.empty() || another.empty() || one == another;
    };
    return size == other.size && agree(tag, other.tag) && agree(modified, other.modified);
}

Exchange::Exchange(CURLM* transfers, CURLSH* cookies, Request request)
    : m_transfers(transfers), m_handle(curl().easyInit()), m_request(std::move(request))
{
    const std::string range = fmt::format("{}-{}", m_request.offset, m_request.offset + m_request.size - 1);
    curl().easySetopt(m_handle, CURLOPT_URL, m_request.url.c_str());
    curl().easySetopt(m_handle, CURLOPT_RANGE, range.c_str());
    curl().easySetopt(m_handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl().easySetopt(m_handle, CURLOPT_USERAGENT, "h5loupe/" H5LOUPE_VERSION);
    curl().easySetopt(m_handle, CURLOPT_NOSIGNAL, 1L);
    curl().easySetopt(m_handle, CURLOPT_CONNECTTIMEOUT, connectSeconds);
    curl().easySetopt(m_handle, CURLOPT_LOW_SPEED_TIME, silentSeconds);
    curl().easySetopt(m_handle, CURLOPT_LOW_SPEED_LIMIT, slowestBytesPerSecond);
    curl().easySetopt(m_handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    // A sign-in by redirects ends with a cookie. They are kept in memory only.
    curl().easySetopt(m_handle, CURLOPT_SHARE, cookies);
    curl().easySetopt(m_handle, CURLOPT_COOKIEFILE, "");
    curl().easySetopt(m_handle, CURLOPT_ERRORBUFFER, m_error.data());
    curl().easySetopt(m_handle, CURLOPT_WRITEFUNCTION, &Exchange::receive);
    curl().easySetopt(m_handle, CURLOPT_WRITEDATA, this);
    if (const char* authorities = certificatesToTrust(m_handle))
        curl().easySetopt(m_handle, CURLOPT_CAINFO, authorities);
    if (m_request.bearerToken.empty()) {
        curl().easySetopt(m_handle, CURLOPT_NETRC, static_cast<long>(CURL_NETRC_OPTIONAL));
    } else {
        curl().easySetopt(m_handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl().easySetopt(m_handle, CURLOPT_XOAUTH2_BEARER, m_request.bearerToken.c_str());
    }
    m_body.reserve(m_request.size);
    curl().multiAddHandle(m_transfers, m_handle);
}

Exchange::~Exchange()
{
    curl().multiRemoveHandle(m_transfers, m_handle);
    curl().easyCleanup(m_handle);
}

std::size_t Exchange::receive(char* bytes, std::size_t /*one*/, std::size_t count, void* exchange)
{
    auto& self = *static_cast<Exchange*>(exchange);
    self.m_wasTooLong = self.m_body.size() + count > (self.status() < 300 ? self.m_request.size : longestErrorPage);
    if (self.m_wasTooLong)
        return 0;
    self.m_body.insert(self.m_body.end(), bytes, bytes + count);
    return count;
}

long Exchange::status() const
{
    long status = 0;
    curl().easyGetinfo(m_handle, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

std::string Exchange::header(const char* name) const
{
    curl_header* found = nullptr;
    return curl().easyHeader(m_handle, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

Answer Exchange::judge(CURLcode result) const
{
    using enum Answer::Kind;
    if (result != CURLE_OK && !m_wasTooLong)
        return judgeTransport(result);
    const long code = status();
    if (code == 200 || code == 206 || code == 416)
        return judgeRange();
    if (code == 408 || code == 429 || code >= 500) {
        curl_off_t seconds = 0;
        curl().easyGetinfo(m_handle, CURLINFO_RETRY_AFTER, &seconds);
        return {.kind = Passing, .text = statusClause(code), .retryAfter = std::chrono::seconds(seconds)};
    }
    const char* target = nullptr;
    curl().easyGetinfo(m_handle, CURLINFO_REDIRECT_URL, &target);
    return target ? Answer{Redirect, target} : Answer{Denied, statusClause(code)};
}

Answer Exchange::judgeTransport(CURLcode result) const
{
    using enum Answer::Kind;
    const std::string cause =
        printable(source::withoutSecrets(m_error[0] != '\0' ? m_error.data() : curl().easyStrerror(result)));
    switch (result) {
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return {Passing, fmt::format("the server's answer was cut short ({})", cause)};
    case CURLE_OPERATION_TIMEDOUT:
        return {Silence, fmt::format("the server did not answer in time ({})", cause)};
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
        return {NoConnection, fmt::format("no connection could be made ({})", cause)};
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
        return {Fault, fmt::format("the server's certificate is not trusted ({}); CURL_CA_BUNDLE names those that are",
                                   cause)};
    default:
        return {Fault, fmt::format("the request failed ({})", cause)};
    }
}

Answer Exchange::judgeRange() const
{
    using enum Answer::Kind;
    Version version{m_body.size(), header("ETag"), header("Last-Modified")};
    if (const std::string coding = header("Content-Encoding"); !coding.empty() && coding != "identity")
        return {Fault, "the server packs the file as it sends it, so its ranges are not the file's"};
    if (status() == 200) {
        // A file that is shorter than the range may come whole.
        if (m_wasTooLong || m_request.offset > 0)
            return {Fault, "the server does not answer range requests, so download the file instead"};
        return {Bytes, {}, version};
    }
    const std::string stated = header("Content-Range");
    std::string_view rest = stated;
    if (status() == 416) {
        version.size = takeNumber(rest, "bytes */").value_or(0);
        return version.size <= m_request.offset ? Answer{Bytes, {}, version}
                                                : Answer{Fault, "the server refused a range that lies within the file"};
    }
    const auto first = takeNumber(rest, "bytes ");
    const auto last = takeNumber(rest, "-");
    version.size = takeNumber(rest, "/").value_or(0);
    const std::uint64_t end = std::min(m_request.offset + m_request.size, version.size);
    if (first != m_request.offset || end <= m_request.offset || last != end - 1 || m_wasTooLong)
        return {Fault, fmt::format("the server sent another range than was asked for (\"{}\")",
                                   printable(stated.substr(0, 80)))};
    if (m_body.size() < end - m_request.offset)
        return {Passing, "the server's answer was cut short"};
    return m_body.size() == end - m_request.offset ? Answer{Bytes, {}, version}
                                                   : Answer{Fault, "the server sent more than the range that it named"};
}

std::optional<Origin> originOf(const std::string& url)
{
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl().url(), curl().urlCleanup);
    if (curl().urlSet(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK)
        return std::nullopt;
    const auto part = [&](CURLUPart which) {
        char* text = nullptr;
        curl().urlGet(parsed.get(), which, &text, CURLU_DEFAULT_PORT);
        const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl().free);
        return std::string(text ? text : "");
    };
    return Origin{part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT)};
}

} // namespace h5loupe::remote
