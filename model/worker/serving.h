#pragma once

namespace h5loupe::worker
{

/// Answers requests on standard input until the client closes it.
void serveRequests();

} // namespace h5loupe::worker
