#pragma once

#include "model/rescue/inventory.h"

namespace h5loupe::rescue
{

/// Reads chunks on all cores, and keeps those that are sound.
class ChunkSifter
{
public:
    explicit ChunkSifter(const Scene& scene) : m_scene(scene) {}

    /// Moves the array's sound chunks to the entry, unless that has one in their place, and notes the others as lost.
    /// Where the index `mayBeStale`, a chunk's bytes may have gone to another, so its stream must also end with them.
    void sift(content::Array& array, Entry& entry, bool mayBeStale);
    /// In values that no checksum covers.
    std::vector<ByteRange>& zeroRuns() { return m_zeroRuns; }
    /// Where bad chunks lie.
    const std::vector<ByteRange>& badBytes() const { return m_badBytes; }

private:
    const Scene& m_scene;
    std::vector<ByteRange> m_zeroRuns;
    std::vector<ByteRange> m_badBytes;
};

} // namespace h5loupe::rescue
