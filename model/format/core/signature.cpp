#include "model/format/core/signature.h"

#include <array>

namespace h5loupe::format
{

std::optional<StructureKind> kindWithSignature(Bytes bytes, std::size_t mostWrong)
{
    std::optional<StructureKind> found;
    for (const KindInfo& info : structureKinds()) {
        const bool matches = !info.signature.empty() && info.signature.size() <= bytes.size() &&
                             wrongSignatureBytes(bytes, info.signature) <= mostWrong;
        if (matches && std::exchange(found, info.kind))
            return std::nullopt;
    }
    return found;
}

std::optional<std::size_t> findSignature(Bytes bytes, StructureKind kind)
{
    const std::size_t offset = asText(bytes).find(infoOf(kind).signature);
    return offset == std::string_view::npos ? std::nullopt : std::optional(offset);
}

SuperblockSearch findSuperblock(const source::Source& source)
{
    std::array<std::uint8_t, superblockSignature.size()> bytes{};
    std::optional<ReadFailure> firstFailure;
    for (std::uint64_t offset = 0; offset == 0 || offset < source.size(); offset = offset == 0 ? 512 : offset * 2) {
        const source::Read read = source.readAt(offset, bytes);
        if (read.got == bytes.size() && asText(bytes) == superblockSignature)
            return {offset, firstFailure};
        if (read.failure && !firstFailure)
            firstFailure = {{{offset + read.got}, bytes.size() - read.got}, *read.failure};
    }
    return {std::nullopt, firstFailure};
}

} // namespace h5loupe::format
