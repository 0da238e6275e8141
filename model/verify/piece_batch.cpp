#include "model/verify/piece_batch.h"

#include "model/system/thread_share.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>

namespace h5loupe::verify
{

namespace
{

constexpr std::size_t mostPiecesInBatch = 1 << 20;
constexpr std::uint64_t widestGapRead = 4096;

/// Packing is some twenty times as slow as reading, so about 8 MiB are tried, and of a large file one part in 256.
std::uint64_t sampleStepFor(const scan::Scan& scan)
{
    const std::uint64_t packed =
        std::transform_reduce(scan.packedDatasets.begin(), scan.packedDatasets.end(), std::uint64_t{0}, std::plus(),
                              [&](const scan::PackedDataset& dataset) { return scan.at(dataset.object).rawBytes(); });
    return std::clamp<std::uint64_t>((scan.space.rawBytes - std::min(packed, scan.space.rawBytes)) >> 23, 1, 256);
}

} // namespace

PieceBatch::PieceBatch(const File& file, const scan::Scan& scan, LinkedObjects& linked, const std::stop_token& stop,
                       const OnProgress& onProgress)
    : m_stop(stop), m_onProgress(onProgress)
{
    const std::uint64_t sampleStep = sampleStepFor(scan);
    // Over a network, threads mostly wait.
    const std::size_t threads = std::max<std::size_t>(system::threadShare, file.isRemote() ? 16 : 1);
    for (std::size_t thread = 0; thread < threads; ++thread)
        m_checkers.push_back(std::make_unique<PieceChecker>(file, stop, linked, sampleStep));
    for (const scan::ObjectRow& row : scan.objects)
        m_progress.bytesKnown = format::cappedSum(m_progress.bytesKnown, row.rawBytes());
}

void PieceBatch::add(const Piece& piece)
{
    m_pieces.push_back(piece);
    if (m_pieces.size() >= mostPiecesInBatch)
        check();
}

std::vector<std::size_t> PieceBatch::planReads() const
{
    std::vector<std::size_t> ends;
    for (std::size_t first = 0; first < m_pieces.size(); first = ends.back()) {
        const Address limit = m_pieces[first].bytes.start + longestRead;
        std::uint64_t plainBytes = 0;
        std::size_t end = first + 1;
        // What packs a thousandfold must still be shared out, and stop soon on request.
        for (; end < m_pieces.size() && plainBytes < 8 * longestRead && m_pieces[end].bytes.end() <= limit &&
               m_pieces[end].bytes.start <= m_pieces[end - 1].bytes.end() + widestGapRead;
             ++end) {
            const auto& chunks = m_pieces[end].job->chunks;
            plainBytes = format::cappedSum(plainBytes, chunks ? chunks->plainBytes() : 0);
        }
        ends.push_back(end);
    }
    return ends;
}

void PieceBatch::check()
{
    const auto startOf = [](const Piece& piece) { return piece.bytes.start; };
    if (!std::ranges::is_sorted(m_pieces, {}, startOf))
        std::ranges::sort(m_pieces, {}, startOf);
    const std::vector<std::size_t> ends = planReads();
    std::atomic<std::size_t> next = 0;
    const auto work = [&](PieceChecker* checker) {
        for (std::size_t read = next++; read < ends.size() && !m_stop.stop_requested(); read = next++) {
            const std::span pieces = std::span(m_pieces).first(ends[read]).subspan(read == 0 ? 0 : ends[read - 1]);
            checker->check(pieces);
            advance(pieces);
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t thread = 1; thread < std::min(m_checkers.size(), ends.size()); ++thread)
        helpers.push_back(std::async(std::launch::async, work, m_checkers[thread].get()));
    work(&ownChecker());
    for (std::future<void>& helper : helpers)
        helper.get();
    m_pieces.clear();
}

void PieceBatch::advance(std::span<const Piece> pieces)
{
    if (!m_onProgress)
        return;
    const std::scoped_lock lock(m_progressMutex);
    for (const Piece& piece : pieces)
        m_progress.bytesDone += piece.bytes.size;
    if (const auto elapsed = Clock::now() - m_start; elapsed >= m_progress.elapsed + std::chrono::milliseconds(100)) {
        m_progress.elapsed = elapsed;
        m_onProgress(m_progress);
    }
}

} // namespace h5loupe::verify
