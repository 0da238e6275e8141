#pragma once

#include "model/base/result.h"
#include "model/format/superblock.h"
#include "model/system/input_file.h"

#include <map>
#include <memory>
#include <vector>

namespace h5loupe::format
{

/// An open HDF5 file and what every decoder needs to know of it. It never changes, so threads share it.
/// To see what a writer has added since, open the path again.
class File
{
public:
    /// Fails only where nothing can be shown, and then names what the file is instead.
    static Result<std::shared_ptr<const File>> open(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return m_path; }
    const system::InputFile& input() const { return m_input; }
    /// As it was when the file was opened.
    const system::FileStamp& stamp() const { return m_stamp; }
    std::uint64_t fileBytes() const { return m_stamp.size; }
    /// The bytes before the superblock: add this to an address to get a file offset.
    std::uint64_t userBlockBytes() const { return m_userBlockBytes; }
    /// One past the last byte.
    Address end() const { return {m_stamp.size - m_userBlockBytes}; }

    const Superblock& superblock() const { return m_superblock; }
    Widths widths() const { return m_superblock.widths; }
    Address sharedMessageTable() const { return m_sharedMessageTable; }
    std::uint8_t sharedMessageIndexes() const { return m_sharedMessageIndexes; }

    /// Set for one member of a family or split set: a sentence that says so.
    const std::string& partOfSet() const { return m_partOfSet; }

    /// Blocks that exist inside the cache image, by their own address, and where in the image they lie.
    const std::map<Address, ByteRange>& imagedBlocks() const { return m_imagedBlocks; }

    /// The bytes as they lie in the file, for a hex view; fewer past the end.
    std::vector<std::uint8_t> bytesAt(ByteRange range) const;

private:
    File(std::filesystem::path path, system::InputFile input, std::uint64_t userBlockBytes);
    void readExtension();

    std::filesystem::path m_path;
    system::InputFile m_input;
    system::FileStamp m_stamp;
    std::uint64_t m_userBlockBytes;
    Superblock m_superblock;
    Address m_sharedMessageTable;
    std::uint8_t m_sharedMessageIndexes = 0;
    std::string m_partOfSet;
    std::map<Address, ByteRange> m_imagedBlocks;
};

} // namespace h5loupe::format
