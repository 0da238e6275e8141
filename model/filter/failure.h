#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace h5loupe::filter
{

enum class FailureKind : std::uint8_t {
    /// The bytes are no stream of that filter.
    Corrupt,
    ChecksumMismatch,
    /// It unpacks to more or fewer bytes than the chunk has.
    WrongSize,
    /// The pipeline gives the filter settings that it cannot have been run with.
    BadParameters,
    UnknownFilter,
    /// It is past largestChunk, or past the memory there is.
    TooLarge,
};

inline constexpr std::uint64_t largestChunk = (std::uint64_t{1} << 32) - 1;

/// Why packed bytes gave no chunk.
struct Failure {
    FailureKind kind = FailureKind::Corrupt;
    /// Nothing where no one filter is to blame.
    std::optional<std::uint16_t> filterId;
    /// For WrongSize and TooLarge: the bytes that there should be.
    std::uint64_t wantedBytes = 0;
    /// For WrongSize. Nothing where the filter was stopped because it would give too many.
    std::optional<std::uint64_t> foundBytes;

    /// The bytes are wrong, and not merely beyond us.
    bool isDamage() const { return kind != FailureKind::UnknownFilter && kind != FailureKind::TooLarge; }
    bool operator==(const Failure&) const = default;
};

/// "its deflate stream is corrupt".
std::string toText(const Failure& failure);

} // namespace h5loupe::filter
