#include "model/monitor/sample.h"

#include "model/format/core/dimensions.h"

namespace h5loupe::monitor
{

std::string shapeText(const DatasetState& dataset)
{
    if (!dataset.shape)
        return {};
    return dataset.shape->empty() ? "scalar" : format::shapeText(*dataset.shape);
}

} // namespace h5loupe::monitor
