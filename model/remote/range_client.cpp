#include "model/remote/range_client.h"

#include "model/base/text.h"
#include "model/source/url.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace h5loupe::remote
{
namespace
{

using namespace std::chrono_literals;

// docs/urls.md states these bounds.
constexpr unsigned mostRedirects = 10;
constexpr unsigned mostFailures = 14;
constexpr unsigned mostFailuresInARow = 6;
constexpr unsigned mostSilences = 2;
constexpr std::chrono::milliseconds firstPause = 100ms;
constexpr std::chrono::seconds longestPause = 60s;

CURLSH* newCookieJar()
{
    CURLSH* jar = curl().shareInit();
    curl().shareSetopt(jar, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE);
    return jar;
}

/// A token that was read from a file may end in a line break, which would end the header.
std::string tokenFromEnvironment()
{
    const char* variable = std::getenv("H5LOUPE_TOKEN");
    const std::string token = variable ? variable : "";
    return token.substr(0, token.find_first_of("\r\n"));
}

} // namespace

RangeClient::RangeClient(std::string url)
    : m_url(std::move(url)),
      m_bearerToken(tokenFromEnvironment()),
      m_cookies(newCookieJar(), curl().shareCleanup),
      m_transfers(curl().multiInit(), curl().multiCleanup),
      m_shortcut(m_url)
{
    curl().multiSetopt(m_transfers.get(), CURLMOPT_MAXCONNECTS, long{source::Remote::requestsAtOnce});
    m_thread = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

RangeClient::~RangeClient()
{
    m_thread.request_stop();
    curl().multiWakeup(m_transfers.get());
}

void RangeClient::request(const std::shared_ptr<Piece>& piece, Urgency urgency)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_traffic.fault)
        (urgency == Urgency::Awaited ? m_awaited : m_ahead).push_back(piece);
    curl().multiWakeup(m_transfers.get());
}

bool RangeClient::await(const Piece& piece, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, stop, [&] { return piece.hasArrived || m_traffic.fault; });
    if (!piece.hasArrived && m_traffic.fault)
        throw source::ServerFault(*m_traffic.fault);
    return piece.hasArrived;
}

std::uint64_t RangeClient::fileBytes() const
{
    const std::scoped_lock lock(m_mutex);
    return m_version ? m_version->size : 0;
}

source::Traffic RangeClient::traffic() const
{
    const std::scoped_lock lock(m_mutex);
    return m_traffic;
}

void RangeClient::run(const std::stop_token& stop)
{
    while (!stop.stop_requested()) {
        int count = 0;
        curl().multiPerform(m_transfers.get(), &count);
        std::unique_lock lock(m_mutex);
        while (const CURLMsg* message = curl().multiInfoRead(m_transfers.get(), &count)) {
            const auto errand = std::ranges::find(m_errands, message->easy_handle, [](const Errand& each) {
                return each.exchange ? each.exchange->handle() : nullptr;
            });
            if (conclude(*errand, message->data.result))
                m_errands.erase(errand);
        }
        if (m_traffic.fault)
            return m_errands.clear();
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(startErrands() - Clock::now());
        lock.unlock();
        curl().multiPoll(m_transfers.get(), nullptr, 0, static_cast<int>(std::max(wait, 0ms).count()), nullptr);
    }
}

RangeClient::Clock::time_point RangeClient::startErrands()
{
    for (auto* queue : {&m_awaited, &m_ahead}) {
        for (; !queue->empty() && m_errands.size() < source::Remote::requestsAtOnce; queue->pop_front()) {
            if (std::shared_ptr<Piece> piece = queue->front().lock())
                m_errands.push_back(
                    {.piece = std::move(piece), .url = m_shortcut, .tookShortcut = m_shortcut != m_url});
        }
    }
    const Clock::time_point now = Clock::now();
    Clock::time_point next = now + longestPause;
    for (Errand& errand : m_errands) {
        if (errand.exchange)
            continue;
        if (const Clock::time_point due = std::max(errand.due, m_quietUntil); due > now) {
            next = std::min(next, due);
            continue;
        }
        const bool takesToken = !m_bearerToken.empty() && originOf(errand.url) == originOf(m_url);
        errand.exchange = std::make_unique<Exchange>(
            m_transfers.get(), m_cookies.get(),
            Exchange::Request{errand.url, errand.piece->offset, errand.piece->size, takesToken ? m_bearerToken : ""});
        ++m_traffic.requests;
    }
    return next;
}

bool RangeClient::conclude(Errand& errand, CURLcode result)
{
    const std::unique_ptr<Exchange> exchange = std::move(errand.exchange);
    m_traffic.bytes += exchange->body().size();
    switch (const Answer answer = exchange->judge(result); answer.kind) {
    case Answer::Kind::Bytes:
        return deliver(errand, answer.version, std::move(exchange->body()));
    case Answer::Kind::Redirect:
        return redirect(errand, answer.text);
    case Answer::Kind::Passing:
        return tryAgain(errand, answer);
    case Answer::Kind::Silence:
        return ++errand.silences < mostSilences ? tryAgain(errand, answer) : giveUp(answer.text);
    case Answer::Kind::NoConnection:
        return m_version ? tryAgain(errand, answer) : giveUp(answer.text);
    case Answer::Kind::Denied:
        // A signed URL expires, and the first one then leads to a fresh one.
        if (!std::exchange(errand.tookShortcut, false))
            return giveUp(answer.text);
        errand.url = m_url;
        return false;
    case Answer::Kind::Fault:
        return giveUp(answer.text);
    }
    return true;
}

bool RangeClient::deliver(Errand& errand, const Version& version, std::vector<std::uint8_t> bytes)
{
    if (m_version && !m_version->agreesWith(version))
        return giveUp("the file changed on the server while it was read");
    if (!m_version)
        m_version = version;
    if (!errand.tookShortcut || errand.redirects > 0)
        m_shortcut = errand.url;
    ++m_arrivals;
    bytes.resize(std::min(errand.piece->size, version.size - std::min(version.size, errand.piece->offset)));
    errand.piece->bytes = std::move(bytes);
    errand.piece->hasArrived = true;
    m_changed.notify_all();
    return true;
}

bool RangeClient::redirect(Errand& errand, const std::string& target)
{
    if (++errand.redirects > mostRedirects)
        return giveUp(fmt::format("the server's redirects go on for more than {} steps", mostRedirects));
    const std::optional<Origin> origin = source::isUrl(target) ? originOf(target) : std::nullopt;
    if (!origin)
        return giveUp("the server redirects to something that is no http or https URL");
    if (origin->scheme == "http" && originOf(errand.url).value_or(Origin()).scheme == "https")
        return giveUp("the server redirects from https to plain http");
    errand.url = target;
    return false;
}

bool RangeClient::tryAgain(Errand& errand, const Answer& answer)
{
    errand.failuresInARow =
        std::exchange(errand.arrivalsSeen, m_arrivals) == m_arrivals ? errand.failuresInARow + 1 : 1;
    if (++errand.failures >= mostFailures || errand.failuresInARow >= mostFailuresInARow)
        return giveUp(fmt::format("{}, in the last of {}", answer.text, countOf(errand.failures, "attempt")));
    if (answer.retryAfter > longestPause)
        return giveUp(fmt::format("{}, and asks to be left alone for {}", answer.text,
                                  countOf(answer.retryAfter.count(), "second")));
    m_quietUntil = std::max(m_quietUntil, Clock::now() + answer.retryAfter);
    errand.due = Clock::now() + firstPause * (1U << (std::min(errand.failures, mostFailuresInARow) - 1));
    return false;
}

bool RangeClient::giveUp(std::string_view clause)
{
    if (!m_traffic.fault)
        m_traffic.fault = fmt::format("Cannot read {}: {}.", printable(source::shownName(m_url)), clause);
    m_changed.notify_all();
    return true;
}

} // namespace h5loupe::remote
