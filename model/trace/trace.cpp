#include "model/trace/trace.h"

#include "model/format/core/signature.h"

namespace h5loupe::trace
{

std::optional<StructureKind> kindOf(Signature signature)
{
    const auto number = static_cast<std::size_t>(signature);
    if (number == 0 || number > knownSignatures.size())
        return std::nullopt;
    return format::kindWithSignature(format::asBytes(knownSignatures[number - 1])).value_or(StructureKind::Superblock);
}

} // namespace h5loupe::trace
