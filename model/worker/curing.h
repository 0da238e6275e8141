#pragma once

#include "model/protocol/messages.h"

namespace h5loupe::worker
{

/// In the worker: checks the original, writes the copy into the draft, and reads it back.
Result<copy::Report> carryOut(const protocol::CureRequest& request, const copy::OnProgress& onProgress);

} // namespace h5loupe::worker
