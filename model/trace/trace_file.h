#pragma once

#include "model/base/result.h"
#include "model/trace/trace.h"

#include <stop_token>

namespace h5loupe::trace
{

inline constexpr std::size_t mostTracedFiles = 100'000;

/// The header of a trace that starts now.
Header makeHeader(const Launch& launch, const Injection& injection);

/// The command may still be running.
Result<Trace> loadTrace(const std::filesystem::path& path, Detail detail = Detail::Everything,
                        const std::stop_token& stop = {});

bool isTraceFile(const std::filesystem::path& path);

} // namespace h5loupe::trace
