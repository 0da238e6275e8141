#pragma once

#include "model/format/core/file.h"
#include "model/format/core/structure.h"
#include "model/source/source.h"

namespace h5loupe::format
{

inline constexpr std::string_view superblockSignature = "\x89HDF\r\n\x1a\n";

/// How many of the bytes differ from the signature that they should start with. Those that are missing do not count.
inline std::size_t wrongSignatureBytes(Bytes bytes, std::string_view signature)
{
    std::size_t wrong = 0;
    for (std::size_t index = 0; index < signature.size() && index < bytes.size(); ++index)
        wrong += asText(bytes)[index] != signature[index] ? 1 : 0;
    return wrong;
}

/// The one kind whose four letters start the bytes, with at most `mostWrong` of them changed.
std::optional<StructureKind> kindWithSignature(Bytes bytes, std::size_t mostWrong = 0);

/// The first place in the bytes that holds the kind's signature.
std::optional<std::size_t> findSignature(Bytes bytes, StructureKind kind);

struct SuperblockSearch {
    std::optional<std::uint64_t> offset;
    /// Of the first place where it may lie that could not be read.
    std::optional<ReadFailure> failure;
};

/// Where the superblock lies: at 0 or, behind a user block, at 512 times a power of two.
SuperblockSearch findSuperblock(const source::Source& source);

} // namespace h5loupe::format
