#include "model/scan/features.h"

#include <fmt/format.h>

namespace h5loupe::scan
{
namespace
{

using Release = std::array<unsigned, 2>;
constexpr Release v16{1, 6};
constexpr Release v18{1, 8};
constexpr Release v110{1, 10};
constexpr Release v112{1, 12};
constexpr Release v20{2, 0};

struct PartInfo {
    FeatureTally::Part part;
    std::string_view name;
    /// The first library that reads each version, from 0.
    std::array<Release, 6> releases;
    bool showsVersion = true;
};

constexpr std::array<PartInfo, FeatureTally::partCount> partTable{{
    {FeatureTally::Part::Superblock, "Superblock", {v16, v16, v18, v110}},
    {FeatureTally::Part::ObjectHeader, "Object header", {v16, v16, v18}},
    {FeatureTally::Part::Groups, "New-style groups", {v18}, false},
    {FeatureTally::Part::Layout, "Layout message", {v16, v16, v16, v16, v110, v20}},
    {FeatureTally::Part::Dataspace, "Dataspace message", {v16, v16, v18}},
    {FeatureTally::Part::Datatype, "Datatype message", {v16, v16, v16, v18, v112, v20}},
    {FeatureTally::Part::Attribute, "Attribute message", {v16, v16, v16, v18}},
    {FeatureTally::Part::FilterPipeline, "Filter pipeline message", {v16, v16, v18}},
    {FeatureTally::Part::SharedMessages, "Shared messages", {v18}, false},
    {FeatureTally::Part::FileSpaceInfo, "File space settings", {v110}, false},
    {FeatureTally::Part::CacheImage, "Cache image", {v110}, false},
}};
static_assert(isIndexedBy(partTable, &PartInfo::part));

} // namespace

void FeatureTally::noteFile(const File& file, const format::FileMessages& messages)
{
    note(Part::Superblock, file.superblock().version);
    if (messages.sharedMessageTable.isDefined())
        note(Part::SharedMessages, 0);
    if (messages.hasFileSpaceInfo)
        note(Part::FileSpaceInfo, 0);
    if (messages.cacheImage.start.isDefined())
        note(Part::CacheImage, 0);
}

void FeatureTally::noteObject(const format::ObjectContent& object)
{
    if (!object.header.status().isReadable)
        return;
    note(Part::ObjectHeader, object.header.version);
    if (object.has(format::MessageType::LinkInfo))
        note(Part::Groups, 0);
    if (object.layout)
        note(Part::Layout, object.layout->version);
    if (object.dataspace)
        note(Part::Dataspace, object.dataspace->version);
    if (object.datatype)
        note(Part::Datatype, object.datatype->version);
    if (object.filters)
        note(Part::FilterPipeline, object.filters->version);
}

void FeatureTally::noteAttribute(const format::AttributeMessage& attribute)
{
    note(Part::Attribute, attribute.version);
    if (attribute.type)
        note(Part::Datatype, attribute.type->version);
    if (attribute.space)
        note(Part::Dataspace, attribute.space->version);
}

void FeatureTally::add(const FeatureTally& other)
{
    for (std::size_t part = 0; part < m_versions.size(); ++part)
        m_versions[part] |= other.m_versions[part];
}

void FeatureTally::writeTo(Scan& scan) const
{
    for (std::size_t part = 0; part < m_versions.size(); ++part) {
        const PartInfo& info = partTable[part];
        for (unsigned version = 0; version < info.releases.size(); ++version) {
            if ((m_versions[part] >> version & 1) == 0)
                continue;
            scan.features.push_back(
                {info.showsVersion ? fmt::format("{} {}", info.name, version) : std::string(info.name),
                 info.releases[version]});
            scan.oldestLibrary = std::max(scan.oldestLibrary, info.releases[version]);
        }
    }
}

} // namespace h5loupe::scan
