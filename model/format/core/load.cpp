#include "model/format/core/load.h"

#include "model/base/text.h"
#include "model/format/core/checksum.h"
#include "model/format/core/fuzzing.h"
#include "model/format/core/limits.h"
#include "model/format/core/signature.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

struct Verdict {
    std::size_t wrongSignatureBytes = 0;
    std::optional<Recorder::Checksum> checksum;

    bool checksumDiffers() const { return checksum && checksum->stored != checksum->computed; }
    bool isGood() const { return wrongSignatureBytes == 0 && !checksumDiffers(); }
};

std::string_view signatureOf(const Status& status, const Framing& framing)
{
    return framing.hasSignature ? infoOf(status.ref.kind).signature : std::string_view();
}

Bytes coveredBytes(Bytes bytes, const Framing& framing, std::vector<std::uint8_t>& scratch)
{
    if (!framing.checksumCoversAll)
        return bytes.first(*framing.checksumAt);
    scratch.assign(bytes.begin(), bytes.end());
    std::fill_n(&scratch[*framing.checksumAt], 4, 0);
    return scratch;
}

Verdict judge(Bytes bytes, std::string_view signature, const Framing& framing)
{
    Verdict verdict;
    verdict.wrongSignatureBytes = wrongSignatureBytes(bytes, signature);
    if (framing.checksumAt && cappedSum(*framing.checksumAt, 4) <= bytes.size()) {
        const auto stored = static_cast<std::uint32_t>(littleEndian(bytes.subspan(*framing.checksumAt, 4)));
        std::vector<std::uint8_t> scratch;
        const std::uint32_t pretended = stored % 251 == 0 ? ~stored : stored;
        verdict.checksum = {stored, isFuzzing ? pretended : lookup3(coveredBytes(bytes, framing, scratch))};
    }
    return verdict;
}

ChangeSearch findRepair(Reader& reader, const Block& block, std::string_view signature, const Framing& framing,
                        const Verdict& verdict)
{
    ChangeSearch search;
    if (verdict.wrongSignatureBytes == 1) {
        const auto offset =
            static_cast<std::size_t>(std::ranges::mismatch(signature, asText(block.bytes)).in1 - signature.begin());
        search.change = {offset, asBytes(signature)[offset]};
    } else if (verdict.wrongSignatureBytes == 0 && !isFuzzing) {
        const auto [stored, computed] = *verdict.checksum;
        const int shift = std::countr_zero(stored ^ computed) / 8 * 8;
        std::vector<std::uint8_t> scratch;
        if ((stored ^ computed) >> shift <= 0xff)
            search.change = {*framing.checksumAt + shift / 8, static_cast<std::uint8_t>(computed >> shift)};
        else
            search = findChangedByte(coveredBytes(block.bytes, framing, scratch), stored, reader.repairBudget());
    }
    if (const auto change = search.change;
        change && !judge(block.copy({{change->offset, change->value}}).bytes, signature, framing).isGood())
        search.change.reset();
    return search;
}

Block reportDamage(Reader& reader, Block block, Status& status, const Framing& framing, const Verdict& verdict,
                   bool keepsBytes)
{
    const std::string_view signature = signatureOf(status, framing);
    const bool isZeroed = std::ranges::all_of(block.bytes.first(std::min<std::size_t>(block.bytes.size(), 32)),
                                              [](std::uint8_t byte) { return byte == 0; });
    status.isReadable = verdict.wrongSignatureBytes <= 1 && !isZeroed;
    if (status.isDamaged())
        return block;

    if (verdict.wrongSignatureBytes > 0) {
        const Bytes found = block.bytes.first(std::min(signature.size(), block.bytes.size()));
        status.fail(FaultCode::Signature,
                    fmt::format("found {} where the signature {} should be",
                                isZeroed ? "zeros" : fmt::format("\"{}\"", printable(asText(found))), signature));
    } else {
        status.fail(FaultCode::Checksum, fmt::format("stored checksum {:#010x}, computed {:#010x}",
                                                     verdict.checksum->stored, verdict.checksum->computed));
    }
    status.fault->isZeroed = isZeroed;
    if (!status.isReadable || !block.location.isDefined())
        return block;
    const auto [change, skip] = findRepair(reader, block, signature, framing, verdict);
    status.fault->repairSkip = skip;
    if (!change)
        return block;
    status.fault->repair = {block.location + change->offset, block.bytes[change->offset], change->value};
    return keepsBytes ? block : block.copy({{change->offset, change->value}});
}

Block conclude(Reader& reader, Block block, Status& status, const Framing& framing, const Verdict& verdict,
               Recorder* recorder)
{
    if (recorder)
        recorder->checksum = verdict.checksum;
    status.isReadable = !block.bytes.empty() || framing.size == 0;
    if (verdict.isGood())
        return block;
    return reportDamage(reader, std::move(block), status, framing, verdict, recorder != nullptr);
}

} // namespace

bool checksumHolds(Bytes bytes, const Framing& framing)
{
    return judge(bytes, {}, framing).isGood();
}

bool wasCutOff(const File& file, ByteRange range)
{
    // A writer that has not closed the file has not brought the stored end up to date either.
    return range.end().isDefined() &&
           (range.end() <= file.superblock().storedEnd || file.superblock().isOpenForWriting());
}

Fault faultPastEnd(const Reader& reader, const StructureRef& ref, std::uint64_t size)
{
    const std::string subject =
        ref.address >= reader.end() ? "it lies" : fmt::format("its {} reach", countOf(size, "byte"));
    return {wasCutOff(reader.file(), {ref.address, size}) ? FaultCode::Truncated : FaultCode::OutOfRange, ref,
            phrase("{} past the end of the file at {}", subject, reader.end())};
}

Block load(Reader& reader, Status& status, const Framing& framing, Recorder* recorder)
{
    // Enough of a structure with an absurd size to show how it begins.
    constexpr std::uint64_t glimpseBytes = 4096;
    ByteRange range{status.ref.address, framing.size};
    // The decoder has looked at the first bytes to learn the size, which means nothing if that read failed.
    if (const ReadFailure* failure = reader.failureAt(range.start)) {
        status.fail(FaultCode::ReadFailed, failure->describe());
        status.size = std::min(range.size, glimpseBytes);
        status.isReadable = false;
        return {{}, {}, range.start};
    }
    if (!reader.holds(range) && !reader.file().imagedBlocks().contains(range.start)) {
        status.fault = faultPastEnd(reader, status.ref, range.size);
        if (status.fault->code == FaultCode::OutOfRange || range.size > limits::structureBytes)
            range.size = std::min(range.size, glimpseBytes);
    } else if (range.size > limits::structureBytes) {
        status.fail(FaultCode::Limit, "it claims " + formatExcess(range.size, limits::structureBytes));
        range.size = glimpseBytes;
    }
    status.size = range.size;

    const std::string_view signature = signatureOf(status, framing);
    Block block = reader.read(range);
    if (block.bytes.size() < range.size && !status.fault) {
        if (const ReadFailure* failure = reader.failureAt(range.start))
            status.fail(FaultCode::ReadFailed, failure->describe());
        else
            status.fail(FaultCode::Truncated, fmt::format("the file now ends after {} of its {}", block.bytes.size(),
                                                          countOf(range.size, "byte")));
    }
    Verdict verdict = judge(block.bytes, signature, framing);
    for (unsigned attempt = 0; !verdict.isGood() && !status.fault; ++attempt) {
        if (Block again = reader.readAgain(range);
            again.bytes.size() == range.size && !std::ranges::equal(again.bytes, block.bytes)) {
            block = std::move(again);
            verdict = judge(block.bytes, signature, framing);
        }
        if (verdict.isGood())
            status.fail(FaultCode::ChangedWhileReading, "it was inconsistent at first, and whole when read again");
        else if (!reader.waitForWriter(attempt))
            break;
    }
    if (recorder)
        recorder->bytes = {block.location, range.size};
    return conclude(reader, std::move(block), status, framing, verdict, recorder);
}

Block verify(Reader& reader, Block block, Status& status, const Framing& framing, Recorder* recorder)
{
    const Verdict verdict = judge(block.bytes, signatureOf(status, framing), framing);
    return conclude(reader, std::move(block), status, framing, verdict, recorder);
}

} // namespace h5loupe::format
