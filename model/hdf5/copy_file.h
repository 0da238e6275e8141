#pragma once

#include "model/content/object.h"
#include "model/hdf5/handle.h"

#include <filesystem>

namespace h5loupe::hdf5
{

/// The file that a copy is written to, and the settings of its handle.
class CopyFile
{
public:
    explicit CopyFile(std::filesystem::path path) : m_path(std::move(path)) {}

    const std::filesystem::path& path() const { return m_path; }
    hid_t id() const { return m_file.id(); }

    /// Over an existing file.
    void create(const PropertyList& properties, content::Generation generation);
    /// The next metadata goes into one block of this size.
    void reopen(std::uint64_t metadataBlockBytes);
    void close() { m_file.close("finish the copy"); }

    /// For what is written next. Each object keeps the structures of its own release, whatever the others need.
    void use(content::Generation generation);
    /// libhdf5 caches a name heap in one piece, and would write and read a large one again for each link.
    void holdAllMetadata(bool holds) const;

private:
    std::filesystem::path m_path;
    FileHandle m_file;
    content::Generation m_generation = content::Generation::V16;
};

} // namespace h5loupe::hdf5
