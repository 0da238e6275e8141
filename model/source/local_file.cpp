#include "model/source/local_file.h"

#include "model/base/text.h"
#include "model/source/url.h"

namespace h5loupe::source
{
namespace
{

class LocalFile final : public Source
{
public:
    LocalFile(std::filesystem::path path, system::InputFile input) : m_path(std::move(path)), m_input(std::move(input))
    {
    }

    const std::filesystem::path& path() const override { return m_path; }
    Identity identity() const override { return m_input.stamp(); }

    void read(std::span<Read> batch) const override
    {
        for (Read& range : batch)
            fill(range);
    }

    void fetchAhead(std::span<const Range> ranges) const override
    {
        for (const Range range : ranges)
            m_input.readAhead(range.offset, range.size);
    }

private:
    void fill(Read& range) const
    {
        while (range.got < range.into.size()) {
            const Result<std::size_t> got = m_input.readSome(range.offset + range.got, range.into.subspan(range.got));
            if (!got)
                range.failure = got.error().message;
            if (got.value_or(0) == 0)
                return;
            range.got += *got;
        }
    }

    std::filesystem::path m_path;
    system::InputFile m_input;
};

} // namespace

Result<std::shared_ptr<const Source>> openLocalFile(const std::filesystem::path& path)
{
    if (isUrl(path))
        return fail("Cannot use " + printable(shownName(path)) + " here: this needs a local file. Download it first.");
    return system::InputFile::open(path).map([&](system::InputFile&& input) -> std::shared_ptr<const Source> {
        return std::make_shared<LocalFile>(path, std::move(input));
    });
}

} // namespace h5loupe::source
