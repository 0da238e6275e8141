#include "model/format/file.h"

#include "model/base/text.h"
#include "model/format/cache_image.h"
#include "model/format/file_set.h"
#include "model/format/foreign_file.h"
#include "model/format/object_content.h"
#include "model/system/hdf5_signature.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

/// One wrong byte in the signature should not hide the rest of the file.
bool startsWithNearSignature(const system::InputFile& input)
{
    std::array<std::uint8_t, system::hdf5Signature.size()> start{};
    if (input.readAt(0, start) != start.size())
        return false;
    std::size_t wrong = 0;
    for (std::size_t index = 0; index < start.size(); ++index)
        wrong += asText(start)[index] != system::hdf5Signature[index] ? 1 : 0;
    // A line end that has grown shifts everything behind it.
    return wrong == 1 && start.back() != '\r';
}

} // namespace

File::File(std::filesystem::path path, system::InputFile input, std::uint64_t userBlockBytes)
    : m_path(std::move(path)),
      m_input(std::move(input)),
      m_stamp(m_input.stamp()),
      m_userBlockBytes(std::min(userBlockBytes, m_stamp.size))
{
}

Result<std::shared_ptr<const File>> File::open(const std::filesystem::path& path)
{
    auto input = system::InputFile::open(path);
    if (!input)
        return tl::unexpected(input.error());
    const auto start = system::findHdf5Signature(*input);
    const std::string name = printable(path.string());
    if (!start && !startsWithNearSignature(*input))
        return fail(fmt::format("Cannot read {} as HDF5: {}.", name, describeForeignFile(path, *input)));

    std::shared_ptr<File> file(new File(path, std::move(*input), start.value_or(0)));
    Reader reader(*file);
    file->m_superblock = readSuperblock(reader);
    Status& status = file->m_superblock.status;
    if (!status.isReadable) {
        return fail(status.fault->code == FaultCode::Truncated
                        ? fmt::format("Cannot read {}: it is truncated to {}, within the superblock.", name,
                                      countOf(file->fileBytes(), "byte"))
                        : fmt::format("Cannot read {}. {}", name, toText(*status.fault)));
    }
    if (!start && !status.isDamaged()) {
        const Block block = reader.read({{0}, system::hdf5Signature.size()});
        const auto [found, right] = std::ranges::mismatch(block.bytes, asBytes(system::hdf5Signature));
        status.fail(FaultCode::Signature, fmt::format("its signature is {}", toHex(block.bytes)));
        if (found != block.bytes.end())
            status.fault->repair = {{static_cast<std::uint64_t>(found - block.bytes.begin())}, *found, *right};
    }
    // A writer stores the end after it has written up to it, so the size is taken after the superblock.
    if (const system::FileStamp now = file->m_input.stamp(); now.size >= file->m_stamp.size)
        file->m_stamp = now;
    file->readExtension();
    return file;
}

void File::readExtension()
{
    Reader reader(*this);
    m_partOfSet = describeFirstMember(
        *this, m_superblock.driverInfo.isDefined() ? readDriverInfo(reader, m_superblock.driverInfo).driver : "");
    if (!m_superblock.extension.isDefined())
        return;
    SharedMessages shared(reader);
    const FileMessages settings = readObject(shared, {StructureKind::ObjectHeader, m_superblock.extension}).file;
    if (settings.fanOuts) {
        m_superblock.chunkInternalK = settings.fanOuts->chunkInternal;
        m_superblock.groupInternalK = settings.fanOuts->groupInternal;
        m_superblock.groupLeafK = settings.fanOuts->groupLeaf;
    }
    m_sharedMessageTable = settings.sharedMessageTable;
    m_sharedMessageIndexes = settings.sharedMessageIndexes;
    if (!settings.driver.empty())
        m_partOfSet = describeFirstMember(*this, settings.driver);
    if (settings.cacheImage.start.isDefined())
        m_imagedBlocks = readCacheImage(reader, cacheImageRef(settings.cacheImage)).blocks;
}

std::vector<std::uint8_t> File::bytesAt(ByteRange range) const
{
    const std::uint64_t offset = cappedSum(range.start.value, m_userBlockBytes);
    const std::uint64_t size = m_input.stamp().size;
    std::vector<std::uint8_t> bytes(offset < size ? std::min({range.size, size - offset, limits::structureBytes}) : 0);
    bytes.resize(m_input.readAt(offset, bytes).value_or(0));
    return bytes;
}

} // namespace h5loupe::format
