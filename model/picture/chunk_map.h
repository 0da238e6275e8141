#pragma once

#include "model/picture/frame.h"
#include "model/verify/data_report.h"

namespace h5loupe::picture
{

/// What verifying the file has shown of one dataset.
struct Verification {
    /// Null where it found nothing to say.
    const verify::ObjectReport* report = nullptr;
    /// It unpacked each chunk that the report does not name.
    bool isComplete = false;
};

struct MappedChunk {
    enum class State : std::uint8_t {
        Absent,
        /// Only its record has been read.
        Unchecked,
        /// It gave values, and has no checksum to vouch for them.
        Read,
        Proved,
        Unreadable,
        Bad,
    };

    State state = State::Absent;
    /// Its first element, in the dataset and in the plane.
    Coordinates offset;
    Spot start;
    ByteRange bytes;
    /// Why it is bad or unreadable, as a sentence.
    Phrase cause;
};

/// The chunks that a plane cuts, with their stored sizes as numbers. Of too many, a cell stands for a block of them:
/// for one in it that is known to be bad, or else for the first.
struct ChunkMap {
    static constexpr std::uint64_t mostCells = std::uint64_t{1} << 16;

    Cells cells;
    std::vector<MappedChunk> chunks;
    std::uint64_t chunksInCell = 1;
    /// Of a whole chunk.
    std::uint64_t plainBytes = 0;

    bool has(MappedChunk::State state) const;
};

/// The dataset must be chunked. It reads the index alone, and takes the rest from the frame, which is of the same cut.
ChunkMap mapChunks(const values::DatasetValues& dataset, const Plane& plane, const Frame& frame,
                   const Verification& verification, const std::stop_token& stop);

/// The first element of the bad chunk that follows the one at `element`, going round; with no element, of the first.
/// The report must name some.
Coordinates nextBadChunk(const values::DatasetValues& dataset, const verify::ObjectReport& report,
                         const std::optional<Coordinates>& element);

} // namespace h5loupe::picture
