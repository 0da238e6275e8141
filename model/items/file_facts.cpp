#include "model/items/file_facts.h"

#include "model/session/display.h"

namespace h5loupe::items
{
namespace
{

using session::bytesText;
using session::countText;

QString libraryText(const std::array<unsigned, 2>& version)
{
    return Cell::tr("HDF5 %1.%2").arg(version[0]).arg(version[1]);
}

Cell storedEndCell(const format::File& file)
{
    const format::Address stored = file.superblock().storedEnd;
    const QString address = session::addressText(stored);
    if (!stored.isDefined() || stored == file.end())
        return {address};
    if (stored > file.end())
        return {Cell::tr("%1: %2 more than the file has").arg(address, bytesText(stored.value - file.end().value)),
                Emphasis::Faulty};
    return {Cell::tr("%1: %2 before the real end").arg(address, bytesText(file.end().value - stored.value))};
}

void addCounts(std::vector<Fact>& facts, const scan::Scan& scan, const session::ScanDigest& digest)
{
    for (const auto& [kind, name] : {std::pair{ObjectKind::Group, Cell::tr("Groups")},
                                     {ObjectKind::Dataset, Cell::tr("Datasets")},
                                     {ObjectKind::Datatype, Cell::tr("Named datatypes")},
                                     {ObjectKind::Unknown, Cell::tr("Unreadable objects")}}) {
        const std::uint64_t count = digest.objects.at(static_cast<std::size_t>(kind));
        if (count > 0 || isAnyOf(kind, ObjectKind::Group, ObjectKind::Dataset))
            facts.push_back({name, {countText(count)}});
    }
    facts.push_back({Cell::tr("Chunks"), {countText(digest.chunks)}});
    facts.push_back({Cell::tr("Indexes"), {countText(scan.indexes.size())}});
    const auto part = [&](std::uint64_t bytes) {
        return Cell{QString("%1 (%2)").arg(bytesText(bytes), session::percentText(bytes, scan.space.fileBytes))};
    };
    facts.push_back({Cell::tr("Data"), part(scan.space.rawBytes)});
    facts.push_back({Cell::tr("Metadata"), part(scan.space.metadataBytes)});
    facts.push_back({Cell::tr("Readable with"), {Cell::tr("%1 or later").arg(libraryText(scan.oldestLibrary))}});
}

} // namespace

Table fileFacts(const session::Document& document, const QString& library)
{
    const format::File& file = *document.file();
    const format::Superblock& superblock = file.superblock();
    const session::ScanPointer& scan = document.scan();
    std::vector<Fact> facts{
        {Cell::tr("Size"), {Cell::tr("%1 (%2 bytes)").arg(bytesText(file.fileBytes()), countText(file.fileBytes()))}}};
    if (scan != nullptr)
        addCounts(facts, *scan, *document.digest());
    if (!library.isEmpty())
        facts.push_back({Cell::tr("Library in use"), {library}});

    facts.push_back({Cell::tr("Superblock"),
                     {Cell::tr("version %1").arg(superblock.version), Emphasis::Link},
                     session::locationOfStructure(session::Location().place.ref)});
    facts.push_back({Cell::tr("Root group"), addressCell(superblock.root),
                     session::locationOfStructure(format::objectHeaderRef(superblock.root))});
    facts.push_back({Cell::tr("Stored end"), storedEndCell(file)});
    facts.push_back({Cell::tr("Write flags"), {session::toQt(format::describeWriteFlags(superblock))}});
    facts.push_back({Cell::tr("Addresses, lengths"),
                     {Cell::tr("%1 and %2 bytes wide").arg(file.widths().address).arg(file.widths().length)}});
    if (file.userBlockBytes() > 0)
        facts.push_back(
            {Cell::tr("User block"), {Cell::tr("%1, before address 0").arg(bytesText(file.userBlockBytes()))}});
    if (scan != nullptr) {
        for (const scan::FormatFeature& feature : scan->features)
            facts.push_back({session::toQt(feature.name), {Cell::tr("needs %1").arg(libraryText(feature.library))}});
    }
    return factTable(std::move(facts));
}

} // namespace h5loupe::items
