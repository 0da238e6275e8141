#pragma once

namespace h5loupe::format
{

/// The fuzz build lets nearly every checksum pass, to reach the decoders behind them, and never waits for a writer.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr bool isFuzzing = true;
#else
inline constexpr bool isFuzzing = false;
#endif

} // namespace h5loupe::format
