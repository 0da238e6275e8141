#include "model/system/atomic_file.h"

#include "model/base/text.h"
#include "model/system/interrupt.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <linux/fs.h>
#include <random>
#include <sys/syscall.h>
#include <unistd.h>

namespace h5loupe::system
{
namespace
{

namespace fs = std::filesystem;

/// A link stays a link, even one that leads to no file yet.
fs::path behindLinks(fs::path path)
{
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int step = 0; step < mostLinks && fs::is_symlink(path, ignored); ++step)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

} // namespace

DraftFile::DraftFile(const fs::path& target)
    : m_givenName(target),
      m_target(behindLinks(target)),
      m_path(m_target.parent_path() / fmt::format(".h5loupe-{:08x}", std::random_device()()))
{
}

Result<DraftFile> DraftFile::create(const fs::path& target)
{
    DraftFile draft(target);
    // Renaming would get around the protection of a read-only file.
    if (::access(target.c_str(), W_OK) != 0 && errno != ENOENT)
        return draft.failure();
    draft.m_file = Descriptor(::open(draft.m_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (draft.m_file.number() < 0)
        return draft.failure();
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target, ignored); fs::exists(old))
        fs::permissions(draft.m_path, old.permissions(), ignored);
    return draft;
}

DraftFile::~DraftFile()
{
    if (m_file.number() >= 0)
        ::unlink(m_path.c_str());
}

Result<void> DraftFile::append(std::string_view bytes) const
{
    return m_file.writeAll(bytes) ? Result<void>() : failure();
}

Result<void> DraftFile::publish(IfPresent ifPresent) const
{
    const auto takeName = [&] {
        if (ifPresent == IfPresent::Replace)
            return ::rename(m_path.c_str(), m_target.c_str()) == 0;
        // Some file systems have only the one call, and some only the other, which glibc wraps only from 2.28.
        return ::link(m_path.c_str(), m_target.c_str()) == 0 ||
               (errno != EEXIST &&
                ::syscall(SYS_renameat2, AT_FDCWD, m_path.c_str(), AT_FDCWD, m_target.c_str(), RENAME_NOREPLACE) == 0);
    };
    return ::fsync(m_file.number()) == 0 && takeName() ? Result<void>() : failure();
}

tl::unexpected<Error> DraftFile::failure() const
{
    return tl::unexpected(cannotSave(m_givenName, std::strerror(errno)));
}

Result<void> saveAtomically(const fs::path& path, std::string_view content, IfPresent ifPresent)
{
    const HeldInterrupts held;
    return DraftFile::create(path).and_then([&](const DraftFile& draft) {
        return draft.append(content).and_then([&] { return draft.publish(ifPresent); });
    });
}

Result<void> checkSavable(const fs::path& path)
{
    const HeldInterrupts held;
    return DraftFile::create(path).map([](const DraftFile&) {});
}

Error cannotSave(const fs::path& path, std::string_view reason)
{
    return {fmt::format("Cannot save {}: {}.", printable(path.string()), reason)};
}

} // namespace h5loupe::system
