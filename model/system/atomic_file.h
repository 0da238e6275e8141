#pragma once

#include "model/system/input_file.h"

#include <filesystem>
#include <string_view>

namespace h5loupe::system
{

enum class IfPresent { Refuse, Replace };

/// A hidden file beside its target, which is removed unless it takes the target's name. So the target is what it was
/// or the whole new file, whatever happens. It does not look at what it replaces: for a name that the user gave, go
/// through output::OutputFile.
///
/// An interrupt that ends the program would leave it behind, so call deferInterrupts() before long work on one.
class DraftFile
{
public:
    /// It starts empty.
    static Result<DraftFile> create(const std::filesystem::path& target);

    DraftFile(DraftFile&&) noexcept = default;
    DraftFile& operator=(DraftFile&&) = delete;
    ~DraftFile();

    /// For a writer that opens files itself, such as libhdf5. It may truncate this one, but not make it anew.
    const std::filesystem::path& path() const { return m_path; }
    Result<void> append(std::string_view bytes) const;

    /// Waits until all of it is on the disk, and gives it the target's name.
    Result<void> publish(IfPresent ifPresent) const;

private:
    explicit DraftFile(const std::filesystem::path& target);
    /// With the reason in errno.
    tl::unexpected<Error> failure() const;

    std::filesystem::path m_givenName;
    std::filesystem::path m_target;
    std::filesystem::path m_path;
    Descriptor m_file;
};

/// A draft's whole life in one call, which interrupts wait for.
Result<void> saveAtomically(const std::filesystem::path& path, std::string_view content, IfPresent ifPresent);

/// Fails now where saving would fail later for want of a folder or of permission. It leaves nothing behind.
Result<void> checkSavable(const std::filesystem::path& path);

/// "Cannot save PATH: reason."
Error cannotSave(const std::filesystem::path& path, std::string_view reason);

} // namespace h5loupe::system
