#pragma once

#include "model/scan/scan.h"

#include <mutex>

namespace h5loupe::scan
{

/// Gathers the claims of all threads. Each sorts its own part, and parts seldom reach far into one another, so that
/// little is left to do on one thread, and no second copy is needed.
class ClaimList
{
public:
    /// So many are sorted within the processor's cache.
    static constexpr std::size_t partSize = 4096;

    /// Spares the list from growing by doubling.
    void expect(std::size_t claims);
    /// Leaves the part empty. Any thread may call it.
    void add(std::vector<Extent>& part);
    /// In order of address.
    std::vector<Extent> take();

private:
    std::mutex m_mutex;
    std::vector<Extent> m_claims;
    std::vector<std::size_t> m_partEnds;
};

} // namespace h5loupe::scan
