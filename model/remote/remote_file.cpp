#include "model/remote/remote_file.h"

#include "model/base/text.h"
#include "model/remote/range_client.h"
#include "model/source/url.h"

#include <algorithm>
#include <atomic>
#include <map>

namespace h5loupe::remote
{
namespace
{

constexpr std::uint64_t firstPieceBytes = std::uint64_t{32} << 10;
/// An object's header and the root of its index mostly lie together, and these bytes cost less than a second request.
constexpr std::uint64_t shortestPiece = std::uint64_t{8} << 10;
constexpr std::uint64_t longestPiece = std::uint64_t{1} << 20;
constexpr std::uint64_t pieceAlignment = 512;
constexpr std::uint64_t mostBytesKept = std::uint64_t{64} << 20;

using source::Range;

class RemoteFile final : public source::Source, private source::Remote
{
public:
    explicit RemoteFile(const std::string& url) : m_name(source::shownName(url)), m_client(url) {}

    bool fetchStart(const std::stop_token& stop)
    {
        // Each opening stands for a state of its own, as a change ends it.
        static std::atomic<std::uint64_t> openings = 0;
        const std::shared_ptr<Piece> start = add(0, firstPieceBytes, RangeClient::Urgency::Awaited)->second.piece;
        const bool hasArrived = m_client.await(*start, stop);
        m_identity = {.inode = ++openings, .size = m_client.fileBytes()};
        return hasArrived;
    }

    const std::filesystem::path& path() const override { return m_name; }
    source::Identity identity() const override { return m_identity; }
    const Remote* remote() const override { return this; }

    void read(std::span<source::Read> batch) const override
    {
        std::vector<Pieces> needed;
        needed.reserve(batch.size());
        for (const source::Read& range : batch)
            needed.push_back(cover({range.offset, range.into.size()}, RangeClient::Urgency::Awaited));
        for (std::size_t index = 0; index < batch.size(); ++index)
            fill(batch[index], needed[index]);
    }

private:
    using Pieces = std::vector<std::shared_ptr<Piece>>;

    struct Kept {
        std::shared_ptr<Piece> piece;
        std::list<std::uint64_t>::iterator lastUse;
    };
    using Cache = std::map<std::uint64_t, Kept>;

    const std::string& url() const override { return m_client.url(); }
    source::Traffic traffic() const override { return m_client.traffic(); }

    void fetchAhead(std::span<const Range> ranges) const override
    {
        for (const Range range : ranges)
            cover(range, RangeClient::Urgency::Ahead);
    }

    Result<std::shared_ptr<const Source>> openAgain(const std::stop_token& stop) const override
    {
        return openUrl(m_client.url(), stop);
    }

    void fill(source::Read& range, Pieces& pieces) const
    {
        for (std::shared_ptr<Piece>& held : pieces) {
            const std::shared_ptr<const Piece> piece = std::move(held);
            if (!m_client.await(*piece, range.stop ? *range.stop : std::stop_token())) {
                range.failure = "reading was stopped";
                return;
            }
            const auto rest = std::span(piece->bytes).subspan(range.offset + range.got - piece->offset);
            const std::size_t count = std::min(rest.size(), range.into.size() - range.got);
            std::ranges::copy(rest.first(count), &range.into[range.got]);
            range.got += count;
        }
    }

    /// The pieces that hold the range, in order. Those that are new are requested.
    Pieces cover(Range range, RangeClient::Urgency urgency) const
    {
        const std::uint64_t size = m_identity.size;
        const std::uint64_t end = range.offset < size ? range.offset + std::min(range.size, size - range.offset) : 0;
        Pieces pieces;
        const std::scoped_lock lock(m_mutex);
        for (std::uint64_t at = range.offset; at < end; at = pieces.back()->offset + pieces.back()->size) {
            const auto next = m_cache.upper_bound(at);
            const Piece* before = next == m_cache.begin() ? nullptr : std::prev(next)->second.piece.get();
            const std::uint64_t beforeEnd = before ? before->offset + before->size : 0;
            if (at < beforeEnd) {
                m_uses.splice(m_uses.end(), m_uses, std::prev(next)->second.lastUse);
                pieces.push_back(std::prev(next)->second.piece);
                continue;
            }
            const std::uint64_t start = std::max(beforeEnd, at - at % pieceAlignment);
            // Where reads follow one another, each piece is twice as long as the last.
            const std::uint64_t least =
                before && start == beforeEnd ? std::max(2 * before->size, shortestPiece) : shortestPiece;
            const std::uint64_t room = (next == m_cache.end() ? size : next->first) - start;
            pieces.push_back(
                add(start, std::min({std::max(end - start, least), longestPiece, room}), urgency)->second.piece);
        }
        for (; m_bytesKept > mostBytesKept; m_uses.pop_front())
            m_bytesKept -= std::max(m_cache.extract(m_uses.front()).mapped().piece->size, pieceAlignment);
        return pieces;
    }

    Cache::iterator add(std::uint64_t offset, std::uint64_t size, RangeClient::Urgency urgency) const
    {
        const auto piece = std::make_shared<Piece>(Piece{offset, size});
        m_client.request(piece, urgency);
        m_bytesKept += std::max(size, pieceAlignment);
        return m_cache.emplace(offset, Kept{piece, m_uses.insert(m_uses.end(), offset)}).first;
    }

    std::filesystem::path m_name;
    source::Identity m_identity;
    mutable RangeClient m_client;
    mutable std::mutex m_mutex;
    /// By offset. None overlaps another.
    mutable Cache m_cache;
    /// Their offsets, the longest unused first.
    mutable std::list<std::uint64_t> m_uses;
    mutable std::uint64_t m_bytesKept = 0;
};

} // namespace

Result<std::shared_ptr<const source::Source>> openUrl(const std::string& url, const std::stop_token& stop)
{
    const auto cannotRead = [&](const std::string& clause) {
        return fail("Cannot read " + printable(source::shownName(url)) + ": " + clause + '.');
    };
    if (source::hasHiddenQuery(url))
        return cannotRead("its query is never stored, so give the whole URL again");
    if (const Result<Curl>& loaded = loadCurl(); !loaded)
        return cannotRead(loaded.error().message);
    if (!originOf(url))
        return cannotRead("it is not a valid URL; write a space as %20");
    try {
        auto file = std::make_shared<RemoteFile>(url);
        if (!file->fetchStart(stop))
            return cannotRead("reading was stopped");
        return file;
    } catch (const source::ServerFault& fault) {
        return fail(fault.what());
    }
}

} // namespace h5loupe::remote
