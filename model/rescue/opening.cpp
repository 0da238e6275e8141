#include "model/rescue/opening.h"

#include "model/base/text.h"
#include "model/content/obstacle.h"
#include "model/diagnosis/repairs.h"
#include "model/format/file/foreign_file.h"
#include "model/format/file/open_file.h"
#include "model/remote/remote_file.h"
#include "model/search/assumed_superblock.h"
#include "model/source/local_file.h"
#include "model/source/patched_source.h"
#include "model/source/url.h"

#include <fmt/format.h>

namespace h5loupe::rescue
{

namespace
{

scan::Scan scanned(const File& file, const content::Workroom& room)
{
    std::optional<scan::Scan> scan = scan::scanFile(file, room.stop);
    return scan ? std::move(*scan) : throw content::Stopped();
}

} // namespace

Result<Opened> openForRescue(const std::filesystem::path& path, bool wantsChunks, const content::Workroom& room)
{
    const auto source = source::isUrl(path) ? remote::openUrl(path, room.stop) : source::openLocalFile(path);
    if (!source)
        return tl::unexpected(source.error());
    const auto file = format::openFile(*source);
    Opened opened{file.value_or(nullptr)};
    if (file && (*file)->partOfSet())
        return fail(fmt::format("{} is one member of a set, and a rescue needs the whole in one file.",
                                printable((*file)->path().string())));
    if (file) {
        opened.scan = scanned(**file, room);
        if (const auto bytes = diagnosis::Repairs({**file, opened.scan, room.stop}).bytes(); !bytes.empty()) {
            opened.file = format::openFile(source::patched((*file)->source(), bytes)).value_or(*file);
            opened.scan = scanned(*opened.file, room);
            opened.notes.push_back(fmt::format("Put right, as a checksum or signature proves them wrong: {}.",
                                               countOf(bytes.size(), "byte")));
        }
        if (!opened.file->superblock().status.isDamaged())
            return opened;
    }
    if (!file && !format::mayHaveLostSuperblock(path))
        return tl::unexpected(file.error());
    const auto assumed = search::openWithAssumedSuperblock(opened.file ? opened.file->source() : *source, room);
    if (!assumed.file || (!assumed.hasStructures && !wantsChunks))
        return file ? Result<Opened>(std::move(opened))
                    : fail(file.error().message + " A search found no structure of HDF5 in it either.");
    opened.notes.emplace_back("The superblock is lost or damaged. The rescue went by the structures behind it.");
    return Opened{assumed.file, scanned(*assumed.file, room), opened.notes, false};
}

} // namespace h5loupe::rescue
