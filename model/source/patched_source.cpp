#include "model/source/patched_source.h"

namespace h5loupe::source
{
namespace
{

class PatchedSource final : public Source
{
public:
    PatchedSource(std::shared_ptr<const Source> original, std::map<std::uint64_t, std::uint8_t> bytes)
        : m_original(std::move(original)), m_bytes(std::move(bytes))
    {
    }

    const std::filesystem::path& path() const override { return m_original->path(); }
    Identity identity() const override { return m_original->identity(); }
    void fetchAhead(std::span<const Range> ranges) const override { m_original->fetchAhead(ranges); }
    const Remote* remote() const override { return m_original->remote(); }
    const MemberSet* set() const override { return m_original->set(); }

    void read(std::span<Read> batch) const override
    {
        m_original->read(batch);
        for (const Read& range : batch) {
            for (auto byte = m_bytes.lower_bound(range.offset);
                 byte != m_bytes.end() && byte->first - range.offset < range.got; ++byte)
                range.into[byte->first - range.offset] = byte->second;
        }
    }

private:
    std::shared_ptr<const Source> m_original;
    std::map<std::uint64_t, std::uint8_t> m_bytes;
};

} // namespace

std::shared_ptr<const Source> patched(std::shared_ptr<const Source> original,
                                      std::map<std::uint64_t, std::uint8_t> bytes)
{
    return std::make_shared<PatchedSource>(std::move(original), std::move(bytes));
}

} // namespace h5loupe::source
