#pragma once

#include "model/format/object/object_content.h"
#include "model/scan/scan.h"

namespace h5loupe::scan
{

/// Notes which versions of structures a file uses.
class FeatureTally
{
public:
    enum class Part : std::uint8_t {
        Superblock,
        ObjectHeader,
        Groups,
        Layout,
        Dataspace,
        Datatype,
        Attribute,
        FilterPipeline,
        SharedMessages,
        FileSpaceInfo,
        CacheImage,
    };
    static constexpr std::size_t partCount = 11;

    void noteFile(const File& file, const format::FileMessages& messages);
    void noteObject(const format::ObjectContent& object);
    void noteAttribute(const format::AttributeMessage& attribute);
    void add(const FeatureTally& other);

    /// Sets the scan's features and oldest library.
    void writeTo(Scan& scan) const;

private:
    void note(Part part, unsigned version) { m_versions[static_cast<std::size_t>(part)] |= 1U << (version & 7); }

    std::array<unsigned, partCount> m_versions{};
};

} // namespace h5loupe::scan
