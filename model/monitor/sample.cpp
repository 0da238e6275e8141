#include "model/monitor/sample.h"

namespace h5loupe::monitor
{

std::string shapeText(const DatasetState& dataset)
{
    if (!dataset.shape)
        return {};
    std::string text;
    for (const std::uint64_t extent : *dataset.shape)
        text += (text.empty() ? "" : " × ") + std::to_string(extent);
    return text.empty() ? "scalar" : text;
}

} // namespace h5loupe::monitor
