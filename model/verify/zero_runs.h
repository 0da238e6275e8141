#pragma once

#include "model/scan/scan.h"
#include "model/verify/data_report.h"

namespace h5loupe::verify
{

/// Gathers the long runs of zeros in plain values. It looks a page at a time, so that busy data costs next to nothing.
class ZeroRunFinder
{
public:
    explicit ZeroRunFinder(std::uint64_t userBlockBytes) : m_userBlockBytes(userBlockBytes) {}

    /// Neighbouring pieces should come one after another.
    void look(Address start, Bytes bytes);
    /// The next piece may be no neighbour, or another thread may get the neighbour.
    void endStretch();

    std::vector<ByteRange>& runs() { return m_runs; }

private:
    void closeRun(bool isKept);

    std::uint64_t m_userBlockBytes;
    std::vector<ByteRange> m_runs;
    ByteRange m_open;
    /// Where the last piece ended; and whether the open run starts where the stretch does.
    Address m_reached;
    bool m_opensStretch = false;
};

/// Those of the runs that begin and end where no program would have stopped writing. docs/verifying.md has the rules.
std::vector<ZeroedRun> judgeZeroRuns(const File& file, const scan::Scan& scan, std::vector<ByteRange> runs,
                                     const std::stop_token& stop);

} // namespace h5loupe::verify
