#pragma once

// The formats are described in docs/recordings.md.

#include "model/base/json.h"
#include "model/monitor/recording.h"
#include "model/system/standard_streams.h"

#include <filesystem>

namespace h5loupe::monitor
{

inline constexpr unsigned recordingVersion = 1;
inline constexpr std::uint64_t largestRecordingFile = std::uint64_t{128} << 20;
/// A watch that is killed loses no more than this, and the time that saving takes.
inline constexpr std::chrono::seconds longestUnsavedTime{20};

/// The last line of `watch --json`.
Json totalsToJson(const Recording& recording);

std::string toFileContent(const Recording& recording);

/// Takes a recording, or the JSON form of H5F_retry_info_t.
Result<Recording> parseRecording(std::string_view content);
Result<Recording> loadRecording(const std::filesystem::path& path, system::Pipes pipes = system::Pipes::Refused);

/// Another program's counters do not count.
bool isRecordingFile(const std::filesystem::path& path);

} // namespace h5loupe::monitor
