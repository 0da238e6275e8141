#pragma once

#include "model/picture/cells.h"
#include "model/rescue/survey.h"

#include <QString>

namespace h5loupe::session
{

/// One stored chunk of a dataset that a rescue would save.
struct ChunkSample {
    std::uint64_t chunks = 0;
    /// Where it lies in its dataset, or why there is no picture.
    QString caption;
    std::shared_ptr<const picture::Cells> cells;
};

/// `position` counts the stored chunks of the dataset with that key.
ChunkSample sampleChunk(rescue::RescuedContent& content, Address key, std::uint64_t position);

} // namespace h5loupe::session
