#pragma once

#include "model/format/object/object_content.h"
#include "model/values/assembly.h"

#include <stop_token>

namespace h5loupe::values
{

/// Fills the assembly from the chunks that its selection touches, on several threads where that pays.
void readChunks(const File& file, const format::ObjectContent& dataset, Assembly& assembly,
                const std::stop_token& stop);

} // namespace h5loupe::values
