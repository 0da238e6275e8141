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

std::optional<std::uint64_t> findSuperblock(const source::Source& source)
{
    std::array<std::uint8_t, superblockSignature.size()> bytes{};
    for (std::uint64_t offset = 0; source.readAt(offset, bytes).got == bytes.size();
         offset = offset == 0 ? 512 : offset * 2) {
        if (asText(bytes) == superblockSignature)
            return offset;
    }
    return std::nullopt;
}

} // namespace h5loupe::format
