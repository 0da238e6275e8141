#pragma once

namespace h5loupe
{

/// The window and `h5loupe-cli worker` exchange one JSON object a line:
///
///     worker:  {"protocol": 1, "hdf5": "1.10.8"}                once, at the start
///     client:  {"id": 7, "method": "name", "params": {...}}
///     worker:  {"id": 7, "progress": {...}}                     any number of times
///     worker:  {"id": 7, "result": ...} or {"id": 7, "error": "sentence"}
///
/// Requests are answered in order. A client cancels by killing the worker.
inline constexpr int workerProtocolVersion = 1;

} // namespace h5loupe
