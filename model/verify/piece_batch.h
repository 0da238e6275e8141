#pragma once

#include "model/verify/piece_checker.h"
#include "model/verify/verifier.h"

#include <chrono>
#include <mutex>

namespace h5loupe::verify
{

/// Gathers pieces, and then has all threads read them in order of address.
class PieceBatch
{
public:
    static constexpr std::uint64_t longestRead = 1 << 20;

    /// All must outlive it.
    PieceBatch(const File& file, const scan::Scan& scan, LinkedObjects& linked, const std::stop_token& stop,
               const OnProgress& onProgress);

    /// A full batch is checked at once. The piece's job must last until its check.
    void add(const Piece& piece);
    void check();

    /// That of the calling thread, which may use it between checks.
    PieceChecker& ownChecker() { return *m_checkers.front(); }
    std::span<const std::unique_ptr<PieceChecker>> checkers() const { return m_checkers; }

private:
    using Clock = std::chrono::steady_clock;

    /// Where each read ends, as a position among the pieces.
    std::vector<std::size_t> planReads() const;
    void advance(std::span<const Piece> pieces);

    std::stop_token m_stop;
    const OnProgress& m_onProgress;
    std::vector<std::unique_ptr<PieceChecker>> m_checkers;
    std::vector<Piece> m_pieces;

    std::mutex m_progressMutex;
    const Clock::time_point m_start = Clock::now();
    DataProgress m_progress;
};

} // namespace h5loupe::verify
